"""A round unfolds card by card. The browser's clock is stopped, so the tests step through it."""

import pytest
from playwright.sync_api import expect

from tables.models import Round

from .seat import Seat

ON_SHOW = """() => {
  const shows = (element) => element.checkVisibility({ visibilityProperty: true });
  const text = (selector) => {
    const element = document.querySelector(selector);
    return element && shows(element) ? element.textContent.trim() : "";
  };
  const dealer = document.querySelector("[data-seat=dealer]");
  const faces = [...dealer.querySelectorAll(".slot:not(.face-down) [data-card]")];
  return {
    faces: faces.filter(shows).length,
    total: text("[data-seat=dealer] .total"),
    result: text(".result strong"),
    balance: text(".balance b"),
    announced: document.getElementById("announcer").textContent.includes("You win"),
  };
}"""


@pytest.fixture
def seat(new_context):
    page = new_context(reduced_motion="no-preference").new_page()
    page.clock.install()
    seat = Seat(page)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    return seat


def deal_by_key(seat, cards):
    seat.rig(cards)
    seat.page.keyboard.press("w")


def stand_against_a_dealer_who_draws_twice(seat):
    deal_by_key(seat, "T 2 T 3 9 T")
    seat.expect("playing")
    seat.page.keyboard.press("s")  # While the cards are still being dealt.
    seat.expect("betting", 10500)


def frames(page):
    """Each different picture, until the result is announced."""
    seen = []
    for _ in range(60):
        if (frame := page.evaluate(ON_SHOW)) not in seen:
            seen.append(frame)
        if frame["announced"]:
            break
        page.clock.run_for(150)
    return seen


def test_nothing_runs_ahead_of_the_dealers_cards(seat):
    stand_against_a_dealer_who_draws_twice(seat)
    expect(seat.page.locator("[data-seat=dealer] [data-card]")).to_have_count(4)
    *drawing, end = frames(seat.page)
    assert [(frame["faces"], frame["total"]) for frame in drawing] == [
        (1, "2"),
        (2, "5"),
        (3, "5"),
        (3, "14"),
        (4, "14"),
        (4, "24"),
    ]
    assert {frame["result"] for frame in drawing} == {""}
    assert {frame["balance"] for frame in drawing} == {"€95.00"}
    assert end["result"] == "You win €5"
    assert end["balance"] == "€105.00"


def test_a_blackjack_waits_for_the_hole_card(seat):
    deal_by_key(seat, "A 9 T 8")
    seat.expect("betting", 10750)
    *dealing, end = frames(seat.page)
    assert [frame["total"] for frame in dealing if frame["faces"] == 2] == ["17"]
    assert {frame["result"] for frame in dealing} == {""}
    assert end["result"] == "Blackjack! You win €7.50"


@pytest.mark.parametrize("how", ["key", "tap"])
def test_during_the_dealers_draw_a_key_or_tap_only_skips(seat, how):
    stand_against_a_dealer_who_draws_twice(seat)
    if how == "key":
        seat.page.keyboard.press("Enter")
    else:
        seat.page.locator("#deal").dispatch_event("click")
    assert seat.page.evaluate(ON_SHOW)["result"] == "You win €5"
    expect(seat.page.locator(".htmx-request")).to_have_count(0)
    assert Round.objects.latest("number").state == "betting"


def test_a_bet_typed_during_the_draw_keeps_every_digit(seat):
    stand_against_a_dealer_who_draws_twice(seat)
    seat.page.keyboard.type("12")
    expect(seat.page.locator("#bet")).to_have_value("12")


@pytest.mark.parametrize("why", ["pace", "reduced motion"])
def test_an_instant_round_holds_nothing_back(seat, why):
    if why == "pace":
        seat.page.evaluate("document.body.dataset.pace = 'instant'")
    else:
        seat.page.emulate_media(reduced_motion="reduce")
    stand_against_a_dealer_who_draws_twice(seat)
    assert seat.page.evaluate(ON_SHOW)["result"] == "You win €5"
