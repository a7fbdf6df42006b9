from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.seat import PHONE


def test_quick_keys_all_count_and_back_leads_to_the_last_answer(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/calculator/?game=classic")
    page.evaluate("for (const key of 'T6344') document.getElementById(`key-${key}`).click()")
    expect(page).to_have_url("/calculator/?game=classic&hand=T6&upcard=3&seen=44")
    expect(page.locator("#verdict strong")).to_have_text("Stand")
    assert_accessible(page)
    page.go_back()
    expect(page.locator("#place-seen [data-card]")).to_have_count(1)
    page.keyboard.type("10")
    expect(page).to_have_url("/calculator/?game=classic&hand=T6&upcard=3&seen=4T")
