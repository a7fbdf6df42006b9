from uuid import uuid4

import pytest

from tables.core.refusals import Code, Refused
from tables.engine import Move
from tables.models import Bet, HouseRules, Seat, Table
from tables.play.services import bets_and_moves, sittings
from tables.play.services.table_state import TableState
from tests.books import assert_books_balance, assert_rounds_replay
from tests.clock import wait
from tests.helpers import balance, move, play_round, rig, set_balance, table_of


def bet(table, player, amount=1000, seed=""):
    return bets_and_moves.place_bet(
        table.pk, player, TableState.load(table.pk).round.pk, amount, seed
    )


@pytest.mark.parametrize(
    ("slug", "ranks", "moves", "result", "end"),
    [
        ("classic", "T T T 9", "stand", "won", 105_00),
        ("classic", "T T T T", "stand", "push", 100_00),
        ("classic", "T T T T T", "hit", "lost", 95_00),
        ("classic", "A T T T", "", "won", 107_50),
        ("17-und-4", "T T T T", "hit stand", "lost", 95_00),
    ],
)
def test_a_round_pays_its_result_and_opens_the_next(player, slug, ranks, moves, result, end):
    round_ = play_round(player, ranks, moves, bet=500, slug=slug)
    stored = round_.bets.get()
    assert (stored.result, stored.balance_after, balance(player)) == (result, end, end)
    state = TableState.load(round_.table_id)
    assert state.betting and state.previous == round_
    assert state.round.server_seed != round_.server_seed
    assert_books_balance()
    assert_rounds_replay()


def test_the_stake_leaves_the_account_when_it_is_placed(player):
    play_round(player, moves="")
    assert balance(player) == 90_00


def test_the_client_seed_decides_the_deck(player, real_shuffle):
    table = table_of(player)
    rig(table, "A T T T", client_seed="Glück")
    assert bet(table, player, seed="Glück").previous.replay().players[0].hand.blackjack


@pytest.mark.parametrize("moves", ["", "stand"])
def test_a_bet_counts_once(player, refused, moves):
    round_ = play_round(player, moves=moves)
    with refused(Code.STALE):
        bets_and_moves.place_bet(round_.table_id, player, round_.pk, 1000)


@pytest.mark.parametrize(("ranks", "name"), [("2 T T T 2", "hit"), ("T T T 9", "stand")])
def test_a_move_counts_once(player, refused, ranks, name):
    round_ = play_round(player, ranks, name)
    with refused(Code.STALE):
        bets_and_moves.make_move(round_.table_id, player, round_.pk, 0, Move(name))


def test_an_old_tab_cannot_move_in_a_later_round(player, refused):
    old = play_round(player)
    play_round(player, moves="")
    with refused(Code.STALE):
        bets_and_moves.make_move(old.table_id, player, old.pk, 0, Move.HIT)


def test_no_move_before_the_bet(player, refused):
    table = table_of(player)
    with refused(Code.STALE):
        move(table, player, "hit")


def test_a_move_outside_the_rules_is_refused(player, refused):
    round_ = play_round(player, moves="")
    with refused("not open"):
        move(round_.table, player, "double")


@pytest.mark.parametrize(
    ("slug", "amount", "cause"),
    [
        ("classic", -500, "minimum bet here is €1"),
        ("classic", 50, "minimum bet here is €1"),
        ("classic", 500_50, "maximum bet here is €500"),
        ("classic", 10**30, "maximum bet here is €500"),
        ("classic", 525, "steps of €0.50"),
        ("17-und-4", 1000, "always €5"),
    ],
)
def test_a_bet_keeps_to_the_tables_limits(player, refused, slug, amount, cause):
    table = table_of(player, slug)
    with refused(cause):
        bet(table, player, amount)


@pytest.mark.parametrize("amount", [1_00, 500_00])
def test_the_limits_and_the_whole_balance_can_be_bet(player, amount):
    set_balance(player, amount)
    play_round(player, bet=amount)
    assert balance(player) == 2 * amount


def test_a_bet_over_the_balance_does_not_even_start_a_sitting(player, refused):
    table = table_of(player)
    sittings.leave(table.pk, player)
    with refused("takes €100.50, and the balance is only €100.00"):
        bet(table, player, 100_50)


def sitting():
    return [
        bet.round for bet in Bet.objects.filter(round__finished_at__gte=Seat.objects.get().since)
    ]


def test_a_bet_after_leaving_starts_a_new_sitting(player):
    table = play_round(player).table
    sittings.leave(table.pk, player)
    latest = play_round(player)
    sittings.leave(table.pk, player)
    assert sitting() == [latest]


def test_a_long_break_starts_a_new_sitting(player):
    table = play_round(player).table
    wait(4 * 60 * 60)
    first = play_round(player)
    wait(2 * 60 * 60)
    second = play_round(player)
    sittings.leave(table.pk, player)
    assert set(sitting()) == {first, second}


def test_leaving_twice_keeps_the_sitting(player):
    round_ = play_round(player)
    sittings.leave(round_.table_id, player)
    sittings.leave(round_.table_id, player)
    assert sitting() == [round_]


@pytest.mark.parametrize(
    "part",
    [
        "tables.play.services.grading.review",
        "tables.play.services.grading.Mistake.objects.bulk_create",
    ],
)
def test_a_fault_in_grading_does_not_hold_up_the_payout(player, monkeypatch, part):
    table = play_round(player, "T T 2 6 T", moves="").table
    monkeypatch.setattr(part, lambda *args: 1 / 0)
    move(table, player, "stand")
    assert balance(player) == 110_00


def test_a_payout_survives_a_change_of_the_balance_at_the_same_moment(player, overtake):
    table = play_round(player, moves="").table
    overtake(lambda: play_round(player, "T T T T", "hit stand", bet=500, slug="17-und-4"))
    move(table, player, "stand")
    assert balance(player) == 105_00
    assert_books_balance()


def test_a_stranger_finds_no_table(player, other, refused):
    round_ = play_round(player, moves="")
    with refused(error=Table.DoesNotExist):
        move(round_.table, other, "hit")
    with refused(error=Table.DoesNotExist):
        bet(round_.table, other)
    with refused(error=Table.DoesNotExist):
        bets_and_moves.place_bet(uuid4(), player, round_.pk, 1000)


def test_a_retired_game_finishes_its_round_and_takes_no_more(player, other, refused):
    table = play_round(player, moves="").table
    HouseRules.objects.update(retired=True)
    move(table, player, "stand")
    assert balance(player) == 110_00
    with refused("retired"):
        bet(table, player)
    with refused("retired"):
        table_of(other)


def test_two_bets_at_once_stake_once(player, overtake):
    table = table_of(player)
    rig(table, "T T T 9")
    overtake(lambda: bet(table, player, 500))
    with pytest.raises(Refused, match=Code.STALE):
        bet(table, player, 1000)
    assert (Bet.objects.get().amount, balance(player)) == (500, 95_00)


@pytest.mark.parametrize("name", ["stand", "hit"])
def test_two_moves_at_once_pay_once(player, overtake, name):
    table = play_round(player, "T T T 9 T", moves="").table
    overtake(lambda: move(table, player, "stand"))
    with pytest.raises(Refused, match=Code.STALE):
        move(table, player, name)
    assert balance(player) == 110_00
    assert_rounds_replay()


def test_two_tables_cannot_spend_the_same_money(player, overtake):
    table = table_of(player, "17-und-4")
    overtake(lambda: play_round(player, moves="", bet=100_00))
    with pytest.raises(Refused, match=Code.INSUFFICIENT_FUNDS):
        bet(table, player, 500)
    assert TableState.load(table.pk).betting
    assert_books_balance()
