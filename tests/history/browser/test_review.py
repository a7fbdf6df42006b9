from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.seat import PHONE, Seat


def test_the_review_of_a_mistake_fits_a_phone(new_page):
    page = new_page(viewport=PHONE)
    seat = Seat(page)
    seat.deal("2 T 3 9")
    seat.press("stand")
    page.goto(seat.player.bets.get().round.get_absolute_url())
    expect(page.locator("#review .hint")).to_be_visible()
    assert_accessible(page)
