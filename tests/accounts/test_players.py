from uuid import uuid4

import pytest
from axes.models import AccessAttempt
from django.contrib.admin.models import CHANGE, LogEntry

from tables.accounts.services import players
from tables.core import ledger
from tables.core.sign_ups import create_player
from tables.models import Bet, Player, Transfer
from tests.books import assert_books_balance, assert_rounds_replay, dump
from tests.helpers import balance, play_round, set_suspended


@pytest.mark.parametrize("name", ["Jürgen", "JÜRGEN", " ju\u0308rgen "])
def test_a_name_that_exists_opens_no_account(player, refused, name):
    with refused("taken"):
        create_player(name)


def test_deleting_stands_the_open_hands_and_returns_all_to_the_bank(player):
    won = play_round(player, moves="")
    lost = play_round(player, "T T T", moves="", bet=500, slug="17-und-4")
    players.delete_player(player)
    assert (won.bets.get().result, lost.bets.get().result) == ("won", "lost")
    assert Transfer.objects.get(kind="closing").amount == 105_00
    assert (balance(player), Transfer.objects.bank_balance()) == (0, 10_000_000_00)
    assert_books_balance()
    assert_rounds_replay()


def test_a_bet_that_slips_in_while_deleting_stands_too(player, monkeypatch):
    def bet_after_leaving(leaver, leave=players.leave_every_table):
        monkeypatch.undo()
        leave(leaver)
        play_round(player, moves="")

    monkeypatch.setattr(players, "leave_every_table", bet_after_leaving)
    players.delete_player(player)
    assert (Bet.objects.get().result, balance(player)) == ("won", 0)
    assert_books_balance()


def test_a_deleted_name_is_nowhere_in_the_database(player, boss, visitor):
    player.set_password("a long passphrase")
    player.save()
    play_round(player)
    visitor.post("/admin/login/", {"username": "JÜRGEN", "password": "wrong"})
    assert AccessAttempt.objects.exists()
    for row in (player, player.account):
        LogEntry.objects.log_actions(boss.pk, [row], CHANGE, "Checked Jürgen")
    ledger.adjust(player, 500, reason="JÜRGEN's prize", author=boss, key=uuid4())

    players.delete_player(player)

    assert [table for table, rows in dump().items() if "rgen" in str(rows).lower()] == []
    assert Transfer.objects.get(kind="credit").reason == "…"


def test_a_deleted_name_is_free_for_a_new_account(player):
    players.delete_player(player)
    newcomer = create_player("Jürgen")
    assert newcomer != player and balance(newcomer) == 100_00


def test_a_deleted_account_stays_closed(player, boss, refused):
    players.delete_player(player)
    set_suspended(player, False)
    assert not Player.objects.get(pk=player.pk).is_active
    with refused("closed"):
        ledger.top_up(player, uuid4())
    with refused("closed"):
        ledger.adjust(player, 500, reason="Prize", author=boss, key=uuid4())
