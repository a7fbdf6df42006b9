from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.seat import PHONE


def test_the_sample_hand_keeps_its_earlier_moves_across_swaps(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/?cards=2S+3H+KD")
    page.click("#sample button[value=hit]")
    expect(page.locator(".own [data-card]")).to_have_count(3)
    page.click("#sample button[value=stand]")
    expect(page.locator("#another-hand")).to_be_focused()
    expect(page.locator(".own [data-card]")).to_have_count(3)
    assert_accessible(page)
