from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.seat import PHONE


def test_the_daily_hands_are_played_by_keys_from_a_name_to_the_result(new_context):
    page = new_context(viewport=PHONE).new_page()
    page.goto("/daily/")
    page.get_by_role("textbox").fill("Ada")
    page.keyboard.press("Enter")
    for number in range(1, 11):
        expect(page.locator("#bar")).to_contain_text(f"Hand {number} of 10")
        page.wait_for_load_state()
        page.keyboard.press(page.locator("#stand kbd").text_content())
    expect(page.locator(".daily-felt")).to_be_focused()
    assert_accessible(page)
