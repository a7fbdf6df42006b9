import pytest
from django.core.cache import cache

from tables.models import Bet
from tests.clock import wait
from tests.helpers import (
    delete_player,
    new_player,
    play_round,
    set_balance,
    set_coach,
)
from tests.markup import rows, select, text
from tests.web_client import Sitting, submit

BOARD = "/games/classic/leaderboard/"
SIXTEEN = "T 7 6 T 4"  # Against a seven. Standing is a mistake, and a hit makes 20.


@pytest.fixture(autouse=True)
def _never_kept(monkeypatch):
    cache.clear()
    monkeypatch.setattr("tables.history.presenters.leaderboard.QUICK", float("inf"))


@pytest.fixture
def low_bar(monkeypatch):
    """One round, or one move, earns a place."""
    monkeypatch.setattr("tables.history.presenters.leaderboard.FEWEST_ROUNDS", 1)
    monkeypatch.setattr("tables.history.presenters.leaderboard.FEWEST_MOVES", 1)


def skill(client, **query):
    return rows(client.get(BOARD, {"by": "skill", **query}))


def with_hints(player, **round_):
    set_coach(player, "always")
    play_round(player, **round_)
    set_coach(player, "off")


def board(client, **query):
    return [(int(rank), name, net) for rank, name, _, net in rows(client.get(BOARD, query))]


def test_winnings_of_this_game_count_and_credits_do_not(low_bar, visitor, player, other):
    play_round(player)
    play_round(other, bet=500)
    play_round(other, slug="casino")
    set_balance(other, 9999_00)
    assert board(visitor) == [(1, "Jürgen", "+€10.00"), (2, "李明", "+€5.00")]


def test_a_parked_hand_counts_as_lost(low_bar, visitor, player):
    play_round(player, bet=300)
    play_round(player, moves="")
    assert board(visitor) == [(1, "Jürgen", "−€7.00")]


def test_the_week_forgets_and_all_time_does_not(low_bar, visitor, player, other):
    play_round(player)
    wait(7 * 24 * 3600)
    play_round(other)
    assert board(visitor) == [(1, "李明", "+€10.00")]
    assert board(visitor, period="all") == [(1, "Jürgen", "+€10.00"), (1, "李明", "+€10.00")]


def test_a_player_can_stay_off_it_even_while_the_sums_are_kept(
    low_bar, owner, visitor, player, other, monkeypatch
):
    monkeypatch.setattr("tables.history.presenters.leaderboard.QUICK", 0)
    play_round(player)
    play_round(other)
    assert len(board(visitor)) == 2
    submit(owner.get(BOARD), "[name=ranked][value=no]")
    delete_player(other)
    assert board(visitor) == []
    submit(owner.get(BOARD), "[name=ranked][value=yes]")
    assert board(visitor) == [(1, "Jürgen", "+€10.00")]


def test_a_place_needs_twenty_finished_rounds(owner, player):
    for _ in range(19):
        play_round(player)
    play_round(player, moves="")
    page = owner.get(BOARD)
    assert rows(page) == []
    assert text(page, "#lacking") == "1 more round, and you have a place."
    Sitting(owner, player).press("stand")
    assert board(owner) == [(1, "Jürgen", "+€200.00")]
    assert not select(owner.get(BOARD), "#lacking")
    wait(7 * 24 * 3600)
    assert text(owner.get(BOARD), "#lacking") == "20 more rounds, and you have a place."


def test_a_place_for_skill_needs_a_hundred_unaided_moves(owner, player):
    play_round(player)
    Bet.objects.update(unaided=99, unaided_right=99)
    with_hints(player)
    page = owner.get(BOARD, {"by": "skill"})
    assert rows(page) == []
    assert text(page, "#lacking") == "1 more move without a hint, and you have a place."
    play_round(player)
    assert skill(owner) == [["1", "Jürgen 1 hint", "100", "€0.00"]]


def test_skill_is_the_mean_over_rounds_of_the_cost_per_first_bet(player):
    play_round(player, SIXTEEN, bet=500)
    play_round(player, bet=5000)
    play_round(player, "A 9 T 9", moves="")  # A blackjack is a round too.
    play_round(player, moves="")
    cost = player.mistakes.get().cost
    assert list(Bet.objects.skills()) == [(player.pk, pytest.approx(cost / 500 / 3), 2, 0)]


def test_skill_is_shown_for_a_hundred_euros_whatever_the_bet_and_the_luck(
    low_bar, visitor, player, other
):
    play_round(player, "T 7 6 9 T", bet=100)  # The dealer busts.
    play_round(other, SIXTEEN, bet=100_00)
    cost = f"€{other.mistakes.get().cost / 100:.2f}"
    assert skill(visitor) == [["1", "Jürgen", "1", cost], ["1", "李明", "1", cost]]


def test_rounds_with_hints_do_not_thin_out_a_mistake(low_bar, visitor, player):
    play_round(player, SIXTEEN)
    before = skill(visitor)[0][-1]
    with_hints(player)
    with_hints(player, ranks="A 9 T 9", moves="")
    assert skill(visitor)[0][-1] == before


def test_a_hint_does_not_take_back_an_earlier_mistake(low_bar, owner, player):
    play_round(player, "T 7 8 T 2", moves="hit", bet=100_00)
    at = Sitting(owner, player)
    at.press("hint")
    at.press("stand")
    assert skill(owner)[0][-1] == f"€{player.mistakes.get().cost / 100:.2f}"


def test_at_equal_cost_fewer_hints_lead_and_then_more_moves(low_bar, visitor, player, other):
    for each in (player, other, other):
        play_round(each)
    assert [row[:2] for row in skill(visitor)] == [["1", "李明"], ["2", "Jürgen"]]
    with_hints(other)
    assert [row[:2] for row in skill(visitor)] == [["1", "Jürgen"], ["2", "李明 1 hint"]]


def test_leaving_the_boards_leads_back_to_the_same_one(owner):
    page = submit(owner.get(BOARD, {"by": "skill"}), "[name=ranked]")
    assert text(page, ".tabs [aria-current]") == "Skill"


def test_those_who_tie_are_listed_by_name(low_bar, games, visitor):
    for name in ("Zoe", "Ärne", "bo"):
        play_round(new_player(name))
    assert [name for _rank, name, _net in board(visitor)] == ["Ärne", "bo", "Zoe"]
