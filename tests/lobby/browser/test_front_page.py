from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.seat import PHONE


def test_the_smallest_german_phone_has_a_name_and_both_games_above_the_bar(new_page):
    page = new_page(viewport={"width": 320, "height": 568}, locale="de")
    page.goto("/")
    expect(page.locator("#play-money")).to_contain_text("Spielgeld")
    last = page.locator("#to-how-to-play").bounding_box()
    assert last["y"] + last["height"] <= page.locator("[data-places]").bounding_box()["y"]
    page.locator(".main-game summary").first.click()
    assert_accessible(page)
    page.get_by_role("textbox").fill("Ada")
    page.get_by_role("button", name="Skat").click()
    expect(page.locator("#table")).to_contain_text("17+4 mit Skat")


def test_hands_are_tried_by_keyboard_and_a_typed_name_stays(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/?cards=TS+2H+KD")
    page.get_by_role("textbox").fill("Ada")
    page.get_by_role("button", name="Hit").press("Enter")
    expect(page.locator(".verdict")).to_contain_text("“Hit” is right")
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Hit")).to_be_focused()
    expect(page.get_by_role("textbox")).to_have_value("Ada")


def test_a_typed_name_is_kept_on_the_way_to_another_place(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/")
    page.get_by_role("textbox").fill("Ada")
    page.get_by_role("link", name="Learn").click()
    page.wait_for_url("**/learn/")
    page.get_by_role("link", name="Me", exact=True).click()
    expect(page.locator("h1")).to_have_text("Ada")


def test_the_pages_of_play_friends_and_tools_are_accessible(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/")
    page.get_by_role("textbox").fill("Ada")
    page.keyboard.press("Enter")
    expect(page.locator("#table")).to_contain_text("Casino blackjack")
    for path in ("/", "/friends/", "/tools/", "/games/shoe/", "/own-table/", "/calculator/"):
        page.goto(path)
        assert_accessible(page)
