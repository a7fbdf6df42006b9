import hashlib
import hmac

import pytest

from tables.core.refusals import Code, Refused
from tables.games.services import house_rules
from tables.matches.presenters.rematch import RematchOffer, rematch_offer
from tables.matches.services import entries, lifecycle
from tables.models import Bet, HouseRules, Match, Progress, Round, Transfer
from tables.play.services import deadlines, hints, sittings, voiding
from tests import clock, helpers
from tests.helpers import balance, new_player, open_round, rig
from tests.matches.helpers import (
    bet,
    chips,
    entry_of,
    now,
    open_match,
    play_alone,
    play_together,
    start_match,
)

pytestmark = pytest.mark.usefixtures("games")
LOSES = "T T 9 T"
DAY = 24 * 60 * 60


def refusal(service, *args, **kwargs):
    with pytest.raises(Refused) as refused:
        service(*args, **kwargs)
    return refused.value.code


def test_chips_move_and_euros_do_not():
    match, (ada, _bo) = start_match()
    bank = Transfer.objects.bank_balance()
    play_alone(match, ada)
    assert chips(match, ada) == 1010_00
    assert balance(ada) == 100_00
    assert Transfer.objects.bank_balance() == bank
    assert not ada.bets.finished()
    assert not Progress.objects.exists()


def test_duplicate_deals_everyone_the_same_cards_whatever_they_draw_or_send():
    match, (ada, bo) = start_match(slug="shoe")
    play_alone(match, ada, "T T 2 9 3", "hit stand")
    play_alone(match, bo, "T T 2 9 3", "stand")
    second = [bet(match, ada, seed="mine"), bet(match, bo, seed="other")]
    rounds = [Round.objects.get(table=state.table, number=2) for state in second]
    derived = hmac.new(match.seed.encode(), b"2", hashlib.sha256).hexdigest()
    assert [each.server_seed for each in rounds] == [derived, derived]
    assert [each.seen for each in rounds] == ["", ""]
    assert {each.client_seed for each in match.bets.all()} == {"host's seed"}


def test_duplicate_ends_when_joining_is_closed_and_all_have_finished():
    match, (ada, bo) = start_match()
    for _ in range(5):
        play_alone(match, ada)
    assert refusal(bet, match, ada) is Code.OUT_OF_MATCH
    assert not ada.bets.first().round.may_show_seed()
    lifecycle.close_joining(match.pk, ada)
    assert refusal(entries.join, match.pk, new_player("Cy")) is Code.JOINING_CLOSED
    for _ in range(5):
        assert not now(match).ended_at
        play_alone(match, bo)
    assert now(match).ended_at
    assert ada.bets.first().round.may_show_seed()


def test_a_latecomer_starts_at_round_one():
    match, (ada, _bo) = start_match()
    play_alone(match, ada)
    entries.join(match.pk, cy := new_player("Cy"))
    play_alone(match, cy)
    assert entry_of(match, cy).rounds_done == 1
    assert chips(match, cy) == chips(match, ada)


@pytest.mark.parametrize("by_host", [True, False])
def test_at_the_end_open_hands_stand_and_only_the_finished_are_placed(by_host):
    match, (ada, bo) = start_match(starting_balance=10_00)
    play_alone(match, ada, LOSES)
    bet(match, bo, 500)
    if by_host:
        lifecycle.end(match.pk, ada)
    else:
        clock.wait(DAY + 1)
    assert lifecycle.load_and_settle(match.pk).ended_at
    assert bo.bets.get().result == "lost"
    assert entry_of(match, ada).chips_place
    assert not entry_of(match, bo).chips_place
    assert refusal(bet, match, bo, 100) is Code.OUT_OF_MATCH


def test_one_table_plays_its_rounds_and_ends():
    match, players = start_match("table")
    for _ in range(5):
        assert not now(match).ended_at
        play_together(match, players, [1000, 2000])
    assert now(match).ended_at
    assert [chips(match, each) for each in players] == [1050_00, 1100_00]
    assert not Round.objects.exclude(deadline=None)


def test_the_time_to_bet_runs_from_when_betting_opens_and_then_the_minimum_is_bet():
    match, (ada, bo) = start_match("table")
    play_together(match, [ada, bo])
    table = entry_of(match, ada).table
    rig(table, "T T T T T 9")
    clock.wait(10)
    bet(match, ada, 700)
    clock.wait(6)
    assert [each.amount for each in deadlines.load_and_settle(table.pk).round.seated_bets] == [
        700,
        100,
    ]


def test_a_table_that_all_have_left_plays_its_last_rounds_out_and_keeps_its_seats():
    match, (ada, _bo) = start_match("table", rounds=3)
    sittings.leave(entry_of(match, ada).table_id, ada)
    clock.wait(3600)
    assert lifecycle.load_and_settle(match.pk).ended_at
    assert match.bets.played_out().count() == 6
    assert ada.seats.get().left_at is None


def test_the_clocks_moves_are_graded():
    match, (ada, bo) = start_match("table")
    table = entry_of(match, ada).table
    rig(table, "2 T T 3 T 9")
    clock.wait(95)
    deadlines.load_and_settle(table.pk)
    assert list(match.mistakes.values_list("player", "move")) == [(ada.pk, "stand")]
    assert bo.bets.first().mistake_cost == 0


def test_a_broke_player_is_out_and_holds_nobody_up():
    match, (ada, bo) = start_match("table", starting_balance=10_00)
    play_together(match, [ada, bo], [1000, 100], dealer="T A")
    assert refusal(bet, match, ada, 100) is Code.OUT_OF_MATCH
    play_together(match, [bo], [100])
    assert [entry_of(match, each).rounds_done for each in (ada, bo)] == [1, 2]


def test_a_match_plays_on_in_a_retired_game():
    match, (ada, _bo) = start_match()
    house_rules.retire(match.game)
    play_alone(match, ada)
    assert entry_of(match, ada).rounds_done == 1


def test_a_minimum_that_is_raised_as_a_match_opens_is_checked(monkeypatch):
    def raise_minimum(_game):
        HouseRules.objects.filter(slug="casino").update(min_bet=500)

    monkeypatch.setattr(lifecycle.strategies, "prepare", raise_minimum)
    assert refusal(open_match, names="Ada", starting_balance=3_00) is Code.TOO_FEW_CHIPS


def test_an_end_while_some_have_bet_deals_to_nobody():
    match, (ada, bo) = start_match("table")
    bet(match, bo)
    lifecycle.end(match.pk, ada)
    assert now(match).ended_at
    assert bo.bets.get().result == "void"
    assert chips(match, bo) == 1000_00


def test_the_coach_gives_no_hint():
    match, (ada, _bo) = start_match()
    helpers.set_coach(ada, "always")
    play_alone(match, ada, moves="")
    table = entry_of(match, ada).table
    assert refusal(hints.take_hint, table.pk, ada, open_round(table).pk, 0) is Code.COACH_IS_SILENT
    helpers.move(table, ada, "stand")
    assert ada.bets.get().unaided == 1


def test_a_second_start_changes_nothing():
    match, (ada, _bo) = start_match()
    lifecycle.start(match.pk, ada, "another")
    assert now(match).client_seed == "host's seed"
    assert match.tables.count() == 2


def test_only_the_host_starts_removes_and_ends():
    match, (ada, bo) = open_match()
    assert refusal(lifecycle.start, match.pk, bo) is Code.HOST_ONLY
    assert refusal(lifecycle.end, match.pk, bo) is Code.HOST_ONLY
    assert refusal(entries.remove, match.pk, bo, entry_of(match, ada).pk) is Code.HOST_ONLY


def test_one_table_takes_two_to_seven():
    match, (ada, *_others) = open_match("table", "Ada B C D E F G")
    assert refusal(entries.join, match.pk, new_player("H")) is Code.MATCH_FULL
    for entry in match.entries.all():
        entries.remove(match.pk, ada, entry.pk)
    assert refusal(lifecycle.start, match.pk, ada) is Code.TOO_FEW_PLAYERS


def test_a_removed_player_stands_and_cannot_come_back():
    match, (ada, bo) = start_match()
    play_alone(match, bo, moves="")
    entries.remove(match.pk, ada, entry_of(match, bo).pk)
    assert bo.bets.get().result == "won"
    assert entry_of(match, bo).table.closed
    assert refusal(entries.join, match.pk, bo) is Code.REMOVED_FROM_MATCH


@pytest.mark.parametrize("go", [helpers.delete_player, lambda p: helpers.set_suspended(p, True)])
@pytest.mark.parametrize("mode", ["table", "duplicate"])
def test_a_match_outlives_its_host(mode, go):
    match, (ada, bo) = start_match(mode)
    rig(entry_of(match, ada).table, "T T T 9")
    bet(match, ada)
    go(ada)
    table = entry_of(match, bo).table
    while not now(match).ended_at:
        bet(match, bo)
        while deadlines.load_and_settle(table.pk).bet_to_move:
            options = deadlines.load_and_settle(table.pk).options
            helpers.move(table, bo, "stand" if "stand" in options else "decline")
    assert not Bet.objects.in_play()
    assert not entry_of(match, ada).chips_place
    assert entry_of(match, bo).rounds_done == 5


def test_a_player_who_is_deleted_after_the_deadline_keeps_their_place():
    match, (_ada, bo) = start_match("table", rounds=1)
    clock.wait(DAY + 1)
    helpers.delete_player(bo)
    assert entry_of(match, bo).chips_place


def test_a_void_round_counts_as_played_and_a_broken_one_does_not_hold_up_the_end():
    match, (ada, bo) = start_match()
    for player in (ada, bo):
        play_alone(match, player, moves="")
    Round.objects.update(moves="fly")
    voiding.void_broken_round(ada.bets.get().round_id)
    assert entry_of(match, ada).rounds_done == 1
    lifecycle.end(match.pk, ada)
    assert now(match).ended_at
    assert chips(match, bo) == 1000_00


def test_a_host_has_a_limit_of_open_matches_and_unstarted_ones_lapse():
    first, (ada,) = open_match(names="Ada")
    settings = {"mode": "table", "rounds": 5}
    for _ in range(lifecycle.MOST_OPEN - 1):
        lifecycle.open_match(ada, first.game_id, **settings)
    assert refusal(lifecycle.open_match, ada, first.game_id, **settings) is Code.TOO_MANY_MATCHES
    clock.wait(8 * DAY)
    lifecycle.open_match(ada, first.game_id, **settings)
    assert Match.objects.in_time().count() == 1


def test_every_tap_on_rematch_leads_to_one_match_which_the_host_keeps():
    match, (ada, bo) = start_match(rounds=7)
    assert refusal(entries.rematch, match.pk, bo) is Code.NO_REMATCH
    lifecycle.end(match.pk, ada)
    (again,) = {entries.rematch(match.pk, player) for player in (bo, ada, bo)}
    assert now(again).host == ada
    assert again.rounds == 7
    assert again.seed != match.seed
    assert again.entries.count() == 2


def test_a_rematch_that_was_called_off_makes_way_for_another():
    match, (ada, bo) = start_match()
    lifecycle.end(match.pk, ada)
    first = entries.rematch(match.pk, bo)
    lifecycle.end(first.pk, ada)
    assert rematch_offer(now(match), ada) == RematchOffer(watch=True)
    second = entries.rematch(match.pk, ada)
    assert second != first
    assert entries.rematch(match.pk, bo) == second
