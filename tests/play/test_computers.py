"""Computer players at a table outside a match."""

import pytest

from tables.models import Account, Bet, Player, Transfer
from tables.play.services import bets_and_moves, deadlines, shared_tables, voiding
from tables.play.services.computer_seats import set_computers
from tests.helpers import move, open_round, table_of


def play_by_standing(table, player):
    bets_and_moves.place_bet(table.pk, player, open_round(table).pk, table.game.min_bet)
    while (state := deadlines.load_and_settle(table.pk)).bet_to_move:
        move(table, player, "stand" if "stand" in state.options else "decline")


@pytest.mark.parametrize("slug", ["casino", "shoe", "european", "17-und-4", "skat"])
def test_a_full_table_plays_and_only_the_persons_money_moves(player, slug):
    table = table_of(player, slug)
    seats = table.game.rules.max_seats
    set_computers(table.pk, player, seats - 1)
    for _round in range(5):
        play_by_standing(table, player)
    assert Bet.objects.played_out().count() == 5 * seats
    assert set(Transfer.objects.values_list("account__player", flat=True)) == {player.pk}
    assert Account.objects.get().rounds == 5
    assert list(Player.objects.all()) == [player]
    assert len({str(each) for each in Player.computers.all()}) == seats - 1


def test_voiding_leaves_no_deadline_at_a_table_that_all_have_left(player, games):
    table = shared_tables.open_table(player, games["casino"].pk, 3)
    table.seats.update(left_at=open_round(table).deadline)
    voiding.void(open_round(table))
    assert open_round(table).deadline is None
