"""Computer players' moves unfold seat by seat."""

from playwright.sync_api import expect

from tests.browser.seat import Seat
from tests.helpers import open_round, rig, table_of

ON_SHOW = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter(
    (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true }));
  return [
    document.querySelector(".moving")?.id ?? "",
    shown("[data-computer] .slot").length,
    shown("#stand, .result, .net").length + [...document.querySelectorAll(".reaction")].filter(
      (element) => element.checkVisibility()).length > 0,
  ];
}"""


def steps(page):
    """Whose seat is lit and how many cards the computers show, until buttons or a result show."""
    seen = []
    for _frame in range(100):
        moving, cards, done = page.evaluate(ON_SHOW)
        if done:
            return seen
        if moving and (moving, cards) not in seen:
            seen.append((moving, cards))
        page.clock.run_for(150)
    raise AssertionError("The round does not come to rest.")


def test_those_before_the_player_move_first_and_those_after_before_the_result(new_context):
    page = new_context(reduced_motion="no-preference").new_page()
    page.clock.install()
    seat = Seat(page, slug="casino")
    page.click("#open-computers")
    page.select_option("[name=computers]", "2")
    expect(page.locator("[data-computer]")).to_have_count(2)
    page.get_by_role("button", name="Back to the table").click()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    table = table_of(seat.player, "casino")

    for too_early in False, True:
        rig(table, "5 T T T 4 T 3 9 T T")  # The first draws to 19, and the last busts.
        page.keyboard.press("w")
        seat.expect("playing")
        if too_early:
            step = open_round(table).step
            page.keyboard.press("s")
            expect(page.locator(".undealt, .htmx-request")).to_have_count(0)
            assert open_round(table).step == step
        else:
            assert steps(page) == [("seat-0", 4), ("seat-0", 5)]
            page.keyboard.press("s")
            seat.expect("betting")
            assert steps(page) == [("seat-2", 5), ("seat-2", 6)]
