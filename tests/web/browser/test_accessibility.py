import pytest

from tables.models import Bet
from tests.browser.accessibility import assert_accessible
from tests.browser.seat import PHONE, Seat
from tests.helpers import set_balance


@pytest.mark.parametrize(
    ("viewport", "locale"), [(PHONE, "de"), ({"width": 1280, "height": 800}, "en")]
)
def test_axe_finds_nothing_on_any_page(new_page, viewport, locale):
    page = new_page(viewport=viewport, locale=locale)

    def visit(*paths):
        for path in paths:
            page.goto(path)
            assert_accessible(page)

    visit("/", "/friends/", "/tools/", "/login/", "/nowhere/", "/set-password/MQ/used/")
    visit(*(f"/learn/how-to-play/{part}" for part in ("", "2/", "1/?move=stand", "ready/")))
    seat = Seat(page)
    assert_accessible(page)
    seat.deal("T T T 9")
    assert_accessible(page)
    seat.press("stand")
    page.fill("#bet", "five")
    page.click("#deal")
    page.wait_for_selector("#bet-error")
    assert_accessible(page)
    page.click("#leave")
    page.wait_for_url("**/leave/")
    assert_accessible(page)
    set_balance(seat.player, 0)
    visit("/play/classic/", "/", "/history/", "/statement/")
    visit(Bet.objects.get().round.get_absolute_url())
    visit("/me/", "/account/", "/account/password/", "/account/delete/", "/logout/")
