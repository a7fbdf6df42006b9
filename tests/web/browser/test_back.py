from playwright.sync_api import expect

from tests.browser.seat import log_in


def test_a_page_that_back_restores_from_memory_is_loaded_again(page, player):
    """Chromium restores none here, so the test sends the event that WebKit does."""
    log_in(page.context, player)
    page.goto("/account/")
    page.context.clear_cookies()
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(page.locator("header a[href='/login/']")).to_be_visible()
