import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.seat import PHONE, Seat


def test_hint_practice_and_statistics_on_a_phone(new_page):
    page = new_page(viewport=PHONE)
    seat = Seat(page, slug="casino")
    seat.deal("T T T 9")
    page.keyboard.press("c")
    expect(page.locator(".hint .best")).to_contain_text("Stand")
    expect(page.locator("#announcer")).to_contain_text("a card busts you")
    hint, middle = (page.locator(part).bounding_box() for part in (".hint", ".middle"))
    assert hint["height"] <= middle["height"]
    assert_accessible(page)
    seat.press("surrender")
    for path in ("", "statistics/", "train/", "progress/", "practice/?drill=mistakes"):
        page.goto(f"/games/casino/{path}")
        assert_accessible(page)
    page.keyboard.press("s")
    expect(page.locator(".score")).to_have_text("1 of 1 right")
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("All put right")


@pytest.mark.parametrize(("locale", "paper"), [("de", "A4"), ("en", "Letter")])
def test_the_chart_prints_on_one_page(new_page, locale, paper):
    page = new_page(locale=locale)
    page.goto("/games/casino/")
    pdf = page.pdf(format=paper, margin=dict.fromkeys(["top", "right", "bottom", "left"], "1cm"))
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 1
