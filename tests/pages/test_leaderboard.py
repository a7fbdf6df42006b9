import pytest
from django.core.cache import cache

from tests.clock import wait
from tests.helpers import (
    delete_player,
    play_round,
    set_balance,
)
from tests.markup import rows
from tests.web_client import submit

BOARD = "/games/classic/leaderboard/"


@pytest.fixture(autouse=True)
def _never_kept(monkeypatch):
    cache.clear()
    monkeypatch.setattr("tables.views.leaderboard.QUICK", float("inf"))


def board(client, **query):
    return [(int(rank), name, net) for rank, name, _, net in rows(client.get(BOARD, query))]


def test_winnings_of_this_game_count_and_credits_do_not(visitor, player, other):
    play_round(player)
    play_round(other, bet=500)
    play_round(other, slug="casino")
    set_balance(other, 9999_00)
    assert board(visitor) == [(1, "Jürgen", "+€10.00"), (2, "李明", "+€5.00")]


def test_a_parked_hand_counts_as_lost(visitor, player):
    play_round(player, moves="")
    assert board(visitor) == [(1, "Jürgen", "−€10.00")]


def test_the_week_forgets_and_all_time_does_not(visitor, player, other):
    play_round(player)
    wait(7 * 24 * 3600)
    play_round(other)
    assert board(visitor) == [(1, "李明", "+€10.00")]
    assert board(visitor, period="all") == [(1, "Jürgen", "+€10.00"), (1, "李明", "+€10.00")]


def test_a_player_can_stay_off_it_even_while_the_sums_are_kept(
    owner, visitor, player, other, monkeypatch
):
    monkeypatch.setattr("tables.views.leaderboard.QUICK", 0)
    play_round(player)
    play_round(other)
    assert len(board(visitor)) == 2
    submit(owner.get(BOARD), "[name=ranked][value=no]")
    delete_player(other)
    assert board(visitor) == []
    submit(owner.get(BOARD), "[name=ranked][value=yes]")
    assert board(visitor) == [(1, "Jürgen", "+€10.00")]
