from dataclasses import asdict

import pytest
from django.core.management import call_command
from django.utils import timezone

from tables.accounts.services import players
from tables.core.outages import note_outage
from tables.core.refusals import Code, Refused
from tables.engine import PRESETS
from tables.models import Bet, HouseRules, Player, Round, Seat
from tables.play.services import deadlines, hints, shared_tables, sittings
from tests.clock import wait
from tests.helpers import balance, move, rig, set_suspended
from tests.play.shared_table import bet, deal, gather


@pytest.fixture
def three(games):
    return gather()


def now(table):
    return deadlines.load_and_settle(table.pk)


def seated(table):
    return [seat.player.name for seat in now(table).seats]


def seconds_left(table):
    return round((now(table).round.deadline - timezone.now()).total_seconds() / 5) * 5


def test_the_deal_comes_when_all_have_bet_and_mixes_every_seed(three):
    table, (ada, bo, cy) = three
    assert bet(table, cy, seed="c").betting
    assert bet(table, ada, seed="a").betting
    bet(table, bo, seed="b")
    first = table.rounds.get(number=1)
    assert first.state != "betting"
    assert [each.client_seed for each in first.seated_bets] == ["a", "b", "c"]


def test_turns_go_in_seat_order(three):
    table, (ada, bo, cy) = three
    deal(*three)
    with pytest.raises(Refused, match=Code.NOT_YOUR_TURN):
        move(table, bo, "stand")
    for player in (ada, bo, cy):
        move(table, player, "stand")
    assert [balance(player) for player in (ada, bo, cy)] == [11000] * 3
    call_command("audit", verbosity=0)


def test_the_deal_comes_15_seconds_after_the_first_bet(three):
    table, (ada, bo, _) = three
    rig(table, "T T T T T 9", "\n")
    bet(table, ada)
    wait(10)
    bet(table, bo)
    assert seconds_left(table) == 5
    wait(6)
    assert now(table).bet_to_move.player == ada


def test_each_deadline_runs_from_the_one_before(three):
    table, (_, _, cy) = three
    deal(*three)
    wait(70)
    assert (now(table).bet_to_move.player, seconds_left(table)) == (cy, 20)


def test_a_timeout_declines_and_stands_and_is_no_decision(three):
    table, company = three
    deal(table, company, "T T T A T T T 6")
    wait(6 * 30 + 1)
    assert now(table).previous.moves == "decline decline decline stand stand stand"
    assert list(Bet.objects.values_list("unaided", "payout")) == [(0, 2000)] * 3


def test_a_hint_and_a_newcomer_do_not_stop_the_clock(games, player):
    table, company = gather(size=4)
    state = deal(table, company)
    wait(20)
    shared_tables.sit_down(table.pk, player)
    from_ada = (table.pk, company[0], state.round.pk, 0)
    assert len(hints.take_hint(*from_ada).round.seated_bets) == 3
    assert seconds_left(table) == 10
    with pytest.raises(Refused, match=Code.STALE):
        bet(table, player)


def test_a_seat_is_lost_after_sitting_out_three_rounds_in_a_row(games):
    table, (ada, bo) = gather("Ada Bo")

    def round_without_bo():
        bet(table, ada)
        wait(200)

    round_without_bo()
    round_without_bo()
    bet(table, bo)
    round_without_bo()
    for expected in (["Ada", "Bo"], ["Ada", "Bo"], ["Ada"]):
        round_without_bo()
        assert seated(table) == expected


def test_a_host_who_goes_hands_on_is_still_paid_and_holds_no_one_up(three):
    table, (ada, bo, cy) = three
    deal(*three)
    sittings.leave(table.pk, ada)
    assert (now(table).table.host, now(table).bet_to_move.player) == (bo, bo)
    move(table, bo, "stand")
    move(table, cy, "stand")
    assert balance(ada) == 11000


def test_a_bet_keeps_its_place_and_its_owner_can_come_back(three, player):
    table, (ada, bo, _) = three
    deal(*three)
    sittings.leave(table.pk, bo)
    with pytest.raises(Refused, match=Code.TABLE_FULL):
        shared_tables.sit_down(table.pk, player)
    shared_tables.sit_down(table.pk, bo)
    assert move(table, ada, "stand").bet_to_move.player == bo


def test_the_last_one_who_has_not_bet_leaving_brings_the_deal(three):
    table, (ada, bo, cy) = three
    bet(table, ada)
    bet(table, bo)
    sittings.leave(table.pk, cy)
    assert table.rounds.get(number=1).state != "betting"


def test_a_deleted_players_payout_goes_back_to_the_bank(three):
    table, (ada, bo, cy) = three
    deal(*three)
    players.delete_player(cy)
    move(table, ada, "stand")
    assert move(table, bo, "stand").betting
    assert (balance(cy), seated(table)) == (0, ["Ada", "Bo"])
    call_command("audit", verbosity=0)


def test_a_removed_player_finishes_the_hand_and_cannot_return(three):
    table, (ada, bo, _) = three
    deal(*three)
    shared_tables.remove(table.pk, ada, Seat.objects.get(player=bo).pk)
    move(table, ada, "stand")
    move(table, bo, "stand")
    with pytest.raises(Refused, match=Code.REMOVED_FROM_TABLE):
        shared_tables.sit_down(table.pk, bo)


def test_closing_plays_out_the_bets_and_takes_no_more(three):
    table, (ada, bo, _) = three
    bet(table, bo)
    shared_tables.close(table.pk, ada)
    wait(100)
    assert not now(table).round.deadline
    assert Bet.objects.get().result
    for attempt in (lambda: bet(table, bo), lambda: shared_tables.sit_down(table.pk, bo)):
        with pytest.raises(Refused):
            attempt()


def test_only_the_host_removes_closes_and_lengthens(three):
    table, (ada, bo, _) = three
    deal(*three)
    for service, *args in [
        (shared_tables.remove, 1),
        (shared_tables.close,),
        (shared_tables.set_turn_time, 60),
    ]:
        with pytest.raises(Refused, match=Code.HOST_ONLY):
            service(table.pk, bo, *args)
    shared_tables.set_turn_time(table.pk, ada, 120)
    assert seconds_left(table) == 120
    with pytest.raises(Refused, match=Code.TURN_RUNNING):
        shared_tables.set_turn_time(table.pk, ada, 30)


def test_a_host_who_waits_loses_the_seat_but_not_the_table(games, player):
    table, (ada,) = gather("Ada")
    wait(31 * 60)
    assert seated(table) == []
    assert shared_tables.sit_down(table.pk, player).hosted_by(ada.pk)


def test_a_host_who_never_comes_back_hands_over_after_three_rounds(games, player):
    table, _ = gather("Ada")
    wait(31 * 60)
    shared_tables.sit_down(table.pk, player)
    for _ in range(3):
        assert not now(table).hosted_by(player.pk)
        deal(table, [player], "T T T 9")
        move(table, player, "stand")
    assert now(table).hosted_by(player.pk)


def test_after_the_host_has_left_the_next_to_come_is_host(games, player):
    table, (ada,) = gather("Ada")
    sittings.leave(table.pk, ada)
    assert shared_tables.sit_down(table.pk, player).hosted_by(player.pk)


@pytest.mark.parametrize("idle", [0, 31 * 60])
def test_a_suspended_host_hands_over(games, player, idle):
    table, (ada,) = gather("Ada")
    wait(idle)
    shared_tables.sit_down(table.pk, player)
    set_suspended(ada, True)
    assert now(table).hosted_by(player.pk)


def test_a_turn_gets_its_time_back_after_an_outage(three):
    table, players = three
    deal(table, players)
    wait(600)
    note_outage()
    assert now(table).bet_to_move.player == players[0]
    assert seconds_left(table) == 30
    wait(31)
    assert now(table).bet_to_move.player == players[1]


def test_betting_gets_its_time_back_too(three):
    table, (ada, bo, _cy) = three
    bet(table, ada)
    wait(600)
    note_outage()
    assert bet(table, bo).betting
    assert seconds_left(table) == 15


def test_a_round_that_timed_out_is_dated_by_its_last_deadline(three):
    table, players = three
    first_deadline = deal(table, players).round.deadline
    wait(24 * 60 * 60)
    assert (now(table).previous.finished_at - first_deadline).total_seconds() == 60


def test_seats_are_limited_by_the_deck_and_tables_by_the_player(player):
    one_deck = HouseRules.objects.create(
        name="One", slug="one", **asdict(PRESETS["casino"]) | {"decks": 1}
    )
    with pytest.raises(Refused, match=Code.BAD_TABLE_SIZE):
        shared_tables.open_table(player, one_deck.pk, 3)
    for _ in range(shared_tables.MOST_TABLES):
        shared_tables.open_table(player, one_deck.pk, 2)
    with pytest.raises(Refused, match=Code.TOO_MANY_TABLES):
        shared_tables.open_table(player, one_deck.pk, 2)


def test_of_two_who_reach_for_the_last_seat_one_gets_it(player, other, overtake):
    table, _ = gather("Ada")
    overtake(lambda: shared_tables.sit_down(table.pk, other))
    with pytest.raises(Refused, match=Code.TABLE_FULL):
        shared_tables.sit_down(table.pk, player)
    assert seated(table) == ["Ada", other.name]


def test_a_move_overtaken_by_its_timeout_is_stale(three, overtake):
    table, (ada, *_) = three
    deal(*three)
    overtake(lambda: (wait(31), now(table)))
    with pytest.raises(Refused, match=Code.STALE):
        move(table, ada, "double")
    assert (Round.objects.get().moves, balance(ada)) == ("stand", 9000)


def test_a_timeout_overtaken_by_its_move_does_nothing(three, overtake):
    table, (ada, bo, _) = three
    deal(*three)
    wait(31)
    overtake(lambda: (wait(-31), move(table, ada, "surrender")))
    assert (now(table).bet_to_move.player, Round.objects.get().moves) == (bo, "surrender")


def test_a_bet_overtaken_by_another_counts_too(three, overtake):
    table, (ada, bo, _) = three
    overtake(lambda: bet(table, bo))
    bet(table, ada)
    assert set(Player.objects.filter(bets__isnull=False)) == {ada, bo}
