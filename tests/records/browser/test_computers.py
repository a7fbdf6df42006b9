from playwright.sync_api import expect

from tables.models import Player
from tests.bots.helpers import with_computers
from tests.browser.seat import Seat


def test_a_round_with_computer_players_verifies_in_the_browser(page, real_shuffle):
    seat = Seat(page, slug="17-und-4")
    table = with_computers(Player.objects.get(), "17-und-4", computers=2)
    page.reload()
    seat.press("deal")
    seat.press("stand")
    round_ = table.rounds.get(state="finished")
    assert round_.bets.count() == 3
    page.goto(round_.get_absolute_url())
    page.click("#verify")
    expect(page.locator("#verdict")).to_contain_text("This round checks out.")
