"""The place called Me."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.history.presenters import balance_chart, skill
from tables.matches.services import lifecycle
from tables.models import HouseRules
from tests.conftest import client_of
from tests.helpers import play_round, set_coach
from tests.markup import links, one, select, text
from tests.matches.helpers import play_alone, start_match
from tests.web_client import submit

ME = "/me/"
TWELVE_AGAINST_TEN = "T T 2 9"  # Standing is a mistake.


def cost_per_100(bet):
    return round(100_00 * bet.mistake_cost / bet.amount)


def test_a_visitor_finds_the_leaderboard_and_can_take_a_name(visitor):
    page = visitor.get(ME)
    assert {"/games/casino/leaderboard/", "/login/?next=/me/"} <= set(links(page))
    assert "Type" in text(submit(page, "#sign-up", name=" "), ".errorlist")
    assert text(submit(page, "#sign-up", name="Ada"), "h1") == "Ada"


def test_a_new_player_is_told_how_to_fill_the_page_and_every_way_on_opens(owner):
    page = owner.get(ME)
    assert "€100.00 Play a round" in text(page, "#balance")
    assert "Play any game without a hint" in text(page, "#skill")
    ways = links(one(page, "#records"))
    assert [owner.get(way).status_code for way in ways] == [200] * 6


def test_it_opens_with_no_game_on_offer(owner, visitor):
    HouseRules.objects.update(retired=True)
    assert len(links(one(owner.get(ME), "#records"))) == 4
    assert visitor.get(ME).status_code == 200


def test_the_chart_samples_a_long_history_from_end_to_end(owner, player, monkeypatch):
    monkeypatch.setattr(balance_chart, "STEPS", 2)
    for _ in range(4):
        play_round(player)
    page = owner.get(ME)
    assert one(page, ".chart polyline")["points"] == "0.00,100.00 50.00,50.00 100.00,0.00"
    assert "The balance went from €100.00 to €140.00." in one(page, ".chart")["aria-label"]


def test_skill_covers_all_games_and_leaves_out_hinted_rounds(owner, player):
    play_round(player, TWELVE_AGAINST_TEN)
    cost = cost_per_100(player.bets.get())
    play_round(player, slug="casino")
    set_coach(player, "always")
    play_round(player)
    page = owner.get(ME)
    assert cost > 0
    assert float(text(page, "#skill .big")[1:]) == pytest.approx(cost / 200, abs=0.01)
    assert "last 2 rounds" in text(page, "#skill")
    assert "Play on" in text(page, "#trend")


@pytest.mark.parametrize(
    ("first", "then", "trend"),
    [
        (TWELVE_AGAINST_TEN, "T T T 9", "getting better"),
        ("T T T 9", TWELVE_AGAINST_TEN, "slipped: before, it was €0.00"),
        ("T T T 9", "T T T 9", "holding steady"),
    ],
)
def test_the_trend_compares_with_the_rounds_before(owner, player, monkeypatch, first, then, trend):
    monkeypatch.setattr(skill, "FEWEST_ROUNDS", 1)
    play_round(player, first)
    play_round(player, then)
    assert trend in text(owner.get(ME), "#trend")


def test_skill_reads_only_the_latest_rounds(owner, player, monkeypatch):
    monkeypatch.setattr(skill, "ROUNDS_READ", 2)
    play_round(player, TWELVE_AGAINST_TEN)
    play_round(player)
    play_round(player)
    owner.get(ME)
    with CaptureQueriesContext(connection) as queries:
        assert text(owner.get(ME), "#skill .big") == "€0.00"
    assert len(queries) <= 25


def test_a_match_is_listed_and_counts_for_skill_only_once_it_has_ended(games):
    match, (ada, _bo) = start_match()
    play_alone(match, ada, TWELVE_AGAINST_TEN)
    client = client_of(ada)
    assert not select(client.get(ME), "#skill .big")
    lifecycle.end(match.pk, ada)
    page = client.get(ME)
    assert text(page, "#skill .big") == f"€{cost_per_100(ada.bets.get()) / 100:.2f}"
    assert links(one(page, "#latest-matches")) == [match.get_absolute_url()]
    assert "990 chips" in text(page, "#latest-matches")
    assert "€100.00" in text(page, "#balance")
    assert "So far you have only matches" in text(client.get("/history/"), ".empty")
