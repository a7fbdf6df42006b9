"""What the database refuses by itself, should a service ever get it wrong."""

from uuid import uuid4

import pytest
from django.db import IntegrityError
from django.db.models import ProtectedError

from tables.models import Account, HouseRules, Round, Transfer
from tests.helpers import play_round


def transfer(player, **fields):
    fields = {"kind": "credit", "amount": 1, "balance_after": 1, **fields}
    Transfer.objects.create(account_id=player.pk, **fields)


def test_no_negative_balance(player):
    with pytest.raises(IntegrityError, match="no_overdraft"):
        Account.objects.update(balance=-1)


@pytest.mark.parametrize("amount", [0, -1])
def test_a_transfer_is_positive(player, amount):
    with pytest.raises(IntegrityError, match="positive_transfer"):
        transfer(player, amount=amount)


@pytest.mark.parametrize("kind", ["payout", "refund"])
def test_no_second_payout_of_a_bet(player, kind):
    bet = play_round(player).bets.get()
    with pytest.raises(IntegrityError, match="bet_id"):
        transfer(player, kind=kind, bet=bet)


def test_a_key_is_used_once(player, other):
    key = uuid4()
    transfer(player, key=key)
    with pytest.raises(IntegrityError, match="key"):
        transfer(other, key=key)


@pytest.mark.parametrize("state", ["betting", "playing"])
def test_no_two_unfinished_rounds_at_a_table(player, state):
    table = play_round(player, moves="").table
    with pytest.raises(IntegrityError, match="table_id"):
        Round.objects.create(table=table, number=2, state=state)


def test_no_minimum_bet_that_a_player_could_be_stuck_below(games):
    with pytest.raises(IntegrityError, match="bet_limits"):
        HouseRules.objects.filter(slug="classic").update(min_bet=5_50)


def test_nothing_that_the_books_point_to_can_be_deleted(player):
    round_ = play_round(player)
    for row in (player, player.account, round_, round_.bets.get(), round_.table.game):
        with pytest.raises(ProtectedError):
            row.delete()
