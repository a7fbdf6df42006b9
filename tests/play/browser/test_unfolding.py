"""A round unfolds card by card. The browser's clock is stopped, so the tests step through it."""

import pytest
from playwright.sync_api import expect

from tables.models import Round
from tests.browser.seat import Seat, join, log_in
from tests.helpers import move, rig
from tests.matches import helpers
from tests.play.shared_table import bet, gather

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
def page(new_context):
    page = new_context(reduced_motion="no-preference").new_page()
    page.clock.install()
    return page


def stop_clock(page):
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))


@pytest.fixture
def seat(page):
    seat = Seat(page)
    stop_clock(page)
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


@pytest.mark.parametrize(
    ("last_card", "state", "button"), [("6", "game-over", "#new-game"), ("T", "betting", "#deal")]
)
def test_the_buttons_do_not_give_away_how_a_bet_of_everything_ends(seat, last_card, state, button):
    seat.page.fill("#bet", "100")
    deal_by_key(seat, f"T 5 9 T {last_card}")
    seat.expect("playing")
    seat.page.keyboard.press("s")
    seat.expect(state)
    for control in seat.page.locator("#dock > :visible").all():
        expect(control).to_have_css("opacity", "0")
    seat.page.clock.run_for(5000)
    expect(seat.page.locator(button)).to_have_css("opacity", "1")


@pytest.mark.parametrize(("hole_card", "state"), [("A", "betting"), ("7", "playing")])
def test_a_deal_looks_the_same_whether_or_not_the_dealer_has_blackjack(page, hole_card, state):
    seat = Seat(page, slug="casino")
    stop_clock(page)
    deal_by_key(seat, f"9 T 7 {hole_card}")
    seat.expect(state)
    page.clock.run_for(700)
    assert page.evaluate(ON_SHOW)["balance"] == "€100.00"
    expect(page.locator("#motto")).to_be_visible()
    expect(page.locator("#hint")).to_be_hidden()
    expect(page.locator("#dock button").first).to_have_css("opacity", "0")


def test_the_title_waits_for_the_deal(page):
    table, (ada,) = gather("Ada")
    join(page, table.get_absolute_url(), "Bo")
    rig(table, "A T 9 T 9 5")  # Ada has blackjack, so Bo is the first to move.
    bet(table, ada)
    expect(page.locator(".next-bet")).to_be_visible()
    stop_clock(page)
    page.keyboard.press("w")
    expect(page.locator("#stand")).to_be_visible()
    assert "●" not in page.title()
    page.clock.run_for(3000)
    assert page.title().startswith("●")


def test_the_offer_of_insurance_waits_for_the_ace(page):
    seat = Seat(page, slug="casino")
    stop_clock(page)
    deal_by_key(seat, "T A 9 5")
    expect(page.locator("#insure")).to_be_attached()
    expect(page.locator("#insure")).to_be_hidden()
    page.clock.run_for(2000)
    expect(page.locator("#insure")).to_be_visible()


def test_the_shoe_does_not_tell_how_many_cards_are_to_come(page):
    seat = Seat(page, slug="shoe")
    stop_clock(page)
    stand_against_a_dealer_who_draws_twice(seat)
    expect(page.locator("#cards-left")).to_have_text("308")
    expect(page.locator("#shoe-level")).to_have_attribute("height", "308")
    frames(page)
    expect(page.locator("#cards-left")).to_have_text("306")


def test_with_no_hole_card_the_players_card_comes_before_the_dealers_second(page):
    seat = Seat(page, slug="european")
    stop_clock(page)
    deal_by_key(seat, "6 T 5 9 7")
    seat.expect("playing")
    page.keyboard.press("d")
    seat.expect("betting", 11000)
    expect(page.locator(".own .slot:not(.undealt)")).to_have_count(3)
    expect(page.locator(".dealer .slot:not(.undealt)")).to_have_count(1)


def test_a_matchs_standings_and_its_end_wait_for_the_dealers_cards(page):
    match, (bo, ada) = helpers.start_match("table", "Bo Ada")
    for _round in range(4):
        helpers.play_together(match, [bo, ada], [1000, 500])
    table = helpers.entry_of(match, ada).table
    rig(table, "T T 2 T T 3 9 T")
    helpers.bet(match, bo, 100)
    helpers.bet(match, ada, 10000)
    move(table, bo, "stand")
    log_in(page.context, ada)
    page.goto(table.get_absolute_url())
    stop_clock(page)

    page.keyboard.press("s")
    expect(page.locator("#table.ending")).to_have_attribute("data-state", "game-over")
    expect(page.locator("#standings li")).to_have_text(["1 Bo 1,040", "2 Ada 1,020"])
    expect(page.locator("#to-match")).to_have_css("opacity", "0")

    frames(page)
    expect(page.locator("#standings li")).to_have_text(["1 Ada 1,120", "2 Bo 1,041"])
    expect(page.locator("#announcer")).to_contain_text("You win 100 chips")
    page.click("#to-match")
    expect(page).to_have_url(match.get_absolute_url())
