"""Names on narrow screens: the widest that a player may have, and the site's own."""

import pytest
from django.urls import reverse

from tests.browser.seat import PHONE, Seat
from tests.helpers import play_round, share_token

# Text can run out of its panel without making the page any wider.
OVERFLOWING = """() => [...document.querySelectorAll("html, main, main :is(.panel, p, h1, td, th)")]
  .filter((each) => !each.closest(".sr") && each.scrollWidth > each.clientWidth + 1)
  .filter((each) => getComputedStyle(each).overflowX === "visible")
  .map((each) => each.tagName + ": " + each.innerText.slice(0, 40))"""


def test_a_long_name_stays_inside_every_page(page, monkeypatch):
    monkeypatch.setattr("tables.history.presenters.leaderboard.FEWEST_ROUNDS", 1)
    page.set_viewport_size({"width": 320, "height": 568})
    player = Seat(page, "W" * 30).player
    round_ = play_round(player)
    paths = [
        *map(reverse, ["account", "password", "delete-account", "logout"]),
        reverse("leaderboard", args=["classic"]),
        reverse("round", args=[round_.pk]),
        reverse("round-link", args=[share_token(player.bets.get())]),
    ]
    page.click("#leave")
    page.get_by_role("heading", name="Thanks for playing").wait_for()
    found = {"left": page.evaluate(OVERFLOWING)}
    for path in paths:
        assert page.goto(path).ok
        found[path] = page.evaluate(OVERFLOWING)
    assert {path: parts for path, parts in found.items() if parts} == {}


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_header_has_room_for_the_sites_name_on_a_phone(new_page, language):
    page = new_page(viewport=PHONE, locale=language)
    Seat(page)
    cut_off = page.locator(".brand span").evaluate("(name) => name.scrollWidth - name.clientWidth")
    assert cut_off == 0
