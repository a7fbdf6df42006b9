import pytest

from tests.browser.accessibility import assert_accessible
from tests.browser.seat import log_in
from tests.helpers import new_player

DRILLS = {
    "/games/casino/practice/?cards=8S+8H+TD": "#stand",
    "/games/casino/practice/?cards=8S+8H+TD&move=hit": "#next",
    "/games/shoe/counting/?drill=running&seed=4": "#start",
    "/games/shoe/counting/?drill=true&seed=4": "#check",
    "/daily/": "#stand",
}


@pytest.mark.parametrize(("width", "height"), [(320, 568), (360, 640), (667, 331)])
def test_a_drill_and_its_buttons_fit_a_phone(new_page, width, height):
    viewport = {"width": width, "height": height}
    page = new_page(viewport=viewport, locale="de")
    log_in(page.context, new_player("Ada"))
    for address, button in DRILLS.items():
        page.goto(address)
        box = page.locator(button).bounding_box()
        assert page.evaluate("scrollY") + box["y"] + box["height"] <= height, address
        assert page.evaluate("document.documentElement.scrollWidth") <= width, address
    page.click(".way-back")
    page.wait_for_url("**/learn/")
    assert_accessible(page)


@pytest.mark.parametrize(("width", "height"), [(360, 640), (667, 331)])
def test_the_buttons_of_a_guided_hand_cover_none_of_its_words(new_page, width, height):
    page = new_page(viewport={"width": width, "height": height}, locale="de")
    for number in (1, 2, 3):
        page.goto(f"/learn/how-to-play/{number}/?game=casino")
        page.evaluate("document.fonts.ready")
        words = page.locator("#lesson").bounding_box()
        buttons = page.locator(".explained-moves").bounding_box()
        assert words["y"] + words["height"] <= buttons["y"] + 1, number
