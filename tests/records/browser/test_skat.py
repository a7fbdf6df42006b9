from dataclasses import asdict

from playwright.sync_api import expect

from tables.engine import PRESETS
from tables.models import HouseRules, Round
from tests.browser.seat import Seat


def test_a_round_from_a_skat_pack_verifies_in_the_browser(page, real_shuffle):
    HouseRules.objects.create(name="Skat", slug="house", **asdict(PRESETS["skat"]))
    seat = Seat(page, slug="house")
    seat.press("deal")
    seat.press("stand")
    page.goto(Round.objects.get(state="finished").get_absolute_url())
    page.click("#verify")
    expect(page.locator("#verdict")).to_contain_text("This round checks out.")
