import re

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.seat import PHONE


def test_a_spread_is_planned_on_a_phone_and_prints_on_one_page(new_page):
    page = new_page(viewport=PHONE, locale="de")
    page.goto("/planner/?game=shoe&bankroll=20.000&pays=25+10+6")
    expect(page.locator(".spread")).to_be_hidden()
    page.check("[name=betting][value=count]")
    page.fill("[name=at2]", "80")
    page.keyboard.press("Enter")
    expect(page.locator("#trip h2")).to_be_in_viewport()
    expect(page.locator("#for-counters")).to_be_visible()
    assert_accessible(page)
    for paper in ("A4", "Letter"):
        margin = dict.fromkeys(["top", "bottom", "left", "right"], "1cm")
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper, margin=margin))) == 1
