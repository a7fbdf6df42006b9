from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.seat import PHONE


def test_a_german_phone_has_every_way_in_on_its_first_screen(new_context):
    page = new_context(viewport=PHONE, locale="de").new_page()
    page.goto("/")
    for control in (
        page.get_by_role("textbox"),
        page.get_by_role("button", name="Spielen", exact=True),
        page.get_by_role("button", name="Mit Freunden spielen"),
        page.get_by_role("button", name="Mit dem Coach lernen"),
        page.get_by_role("button", name="Halten"),
        page.get_by_role("button", name="17+4 spielen"),
    ):
        expect(control).to_be_in_viewport(ratio=1)


def test_hands_are_tried_by_keyboard_and_a_typed_name_stays(new_context):
    page = new_context(viewport=PHONE, reduced_motion="reduce").new_page()
    page.goto("/?cards=TS+2H+KD")
    page.get_by_role("textbox").fill("Ada")
    page.get_by_role("button", name="Hit").press("Enter")
    expect(page.locator(".verdict")).to_contain_text("“Hit” is right")
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Hit")).to_be_focused()
    expect(page.get_by_role("textbox")).to_have_value("Ada")
