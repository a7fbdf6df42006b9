import pytest
from django.core.cache import cache

from tables.services import players
from tests.clock import wait
from tests.helpers import play_round, set_balance

BOARD = "/games/classic/leaderboard/"


@pytest.fixture(autouse=True)
def _never_kept(monkeypatch):
    cache.clear()
    monkeypatch.setattr("tables.views.leaderboard.QUICK", float("inf"))


def board(client, **query):
    return [
        (row["rank"], row["name"], row["net"]) for row in client.get(BOARD, query).context["rows"]
    ]


def test_winnings_of_this_game_count_and_credits_do_not(visitor, player, other):
    play_round(player)
    play_round(other, bet=500)
    play_round(other, slug="casino")
    set_balance(other, 9999_00)
    assert board(visitor) == [(1, "Jürgen", 1000), (2, "李明", 500)]


def test_a_parked_hand_counts_as_lost(visitor, player):
    play_round(player, moves="")
    assert board(visitor) == [(1, "Jürgen", -1000)]


def test_the_week_forgets_and_all_time_does_not(visitor, player, other):
    play_round(player)
    wait(7 * 24 * 3600)
    play_round(other)
    assert board(visitor) == [(1, "李明", 1000)]
    assert board(visitor, period="all") == [(1, "Jürgen", 1000), (1, "李明", 1000)]


def test_a_player_can_stay_off_it_even_while_the_sums_are_kept(
    owner, visitor, player, other, monkeypatch
):
    monkeypatch.setattr("tables.views.leaderboard.QUICK", 0)
    play_round(player)
    play_round(other)
    assert len(board(visitor)) == 2
    owner.post(BOARD + "me/", {"ranked": "no"})
    players.delete_player(other)
    assert board(visitor) == []
    owner.post(BOARD + "me/", {"ranked": "yes"})
    assert board(visitor) == [(1, "Jürgen", 1000)]
