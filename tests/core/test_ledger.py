from uuid import uuid4

import pytest

from tables.core import ledger
from tables.core.refusals import Code
from tables.models import Account, Transfer
from tests.books import assert_books_balance
from tests.helpers import balance, play_round, set_balance


def adjust(player, amount, author, key=None):
    ledger.adjust(player, amount, reason="Quiz prize", author=author, key=key or uuid4())


def test_a_new_player_gets_100_euros_from_the_bank(player):
    assert (balance(player), Transfer.objects.bank_balance()) == (100_00, 9_999_900_00)


@pytest.mark.parametrize("left", [0, 4_99])
def test_a_new_game_tops_up_to_100_euros_and_is_no_win(player, left):
    set_balance(player, left)
    ledger.top_up(player, uuid4())
    account = Account.objects.get()
    assert (account.balance, account.net) == (100_00, 0)
    assert Transfer.objects.get(kind="top-up").amount == 100_00 - left
    assert_books_balance()


def test_no_new_game_with_5_euros(player, refused):
    set_balance(player, 5_00)
    with refused("less than €5"):
        ledger.top_up(player, uuid4())


def test_no_new_game_with_a_stake_in_play(player, refused):
    play_round(player, moves="", bet=100_00)
    with refused("stake in play"):
        ledger.top_up(player, uuid4())


def test_a_top_up_counts_once_even_when_broke_again(player, refused):
    key = uuid4()
    set_balance(player, 0)
    ledger.top_up(player, key)
    set_balance(player, 0)
    with refused(Code.STALE):
        ledger.top_up(player, key)


@pytest.mark.parametrize(("amount", "kind"), [(1, "credit"), (-100_00, "debit")])
def test_an_adjustment_counts_once_and_keeps_author_and_reason(player, boss, refused, amount, kind):
    key = uuid4()
    adjust(player, amount, boss, key)
    entry = Transfer.objects.get(kind=kind)
    assert (entry.amount, entry.author, entry.reason) == (abs(amount), boss, "Quiz prize")
    assert balance(player) == 100_00 + amount
    with refused(Code.STALE):
        adjust(player, amount, boss, key)


def test_a_debit_cannot_overdraw(player, boss, refused):
    with refused(Code.INSUFFICIENT_FUNDS):
        adjust(player, -100_01, boss)


def test_an_adjustment_of_nothing_is_refused(player, boss, refused):
    with refused("more than zero"):
        adjust(player, 0, boss)


def test_the_bank_may_go_negative(player, boss):
    for _ in range(10):
        adjust(player, 1_000_000_00, boss)
    assert Transfer.objects.bank_balance() == -200_00
