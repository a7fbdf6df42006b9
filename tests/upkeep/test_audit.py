from copy import deepcopy

import pytest
from django.db import transaction
from django.db.models import F

from tables.models import Account, Bet, Player, Round, Transfer
from tables.play.services.voiding import void_open_rounds
from tables.upkeep import progress
from tests import decks
from tests.helpers import new_player, put_presets_back

from .helpers import audit, faults
from .scene import populate


@pytest.fixture(scope="module")
def scene(django_db_setup, django_db_blocker):
    """Made once, as `setUpTestData` would: each test's own transaction is inside this one."""
    with django_db_blocker.unblock(), transaction.atomic(), decks.stacking():
        put_presets_back()
        yield populate(new_player("Jürgen"), new_player("李明"))
        transaction.set_rollback(True)


@pytest.fixture
def rounds(scene, db):
    return deepcopy(scene)


@pytest.fixture
def player(rounds):
    return Player.objects.get(name="Jürgen")


@pytest.fixture
def other(rounds):
    return Player.objects.get(name="李明")


def test_a_sound_site_passes_before_and_after_voiding(rounds):
    assert audit().splitlines()[-1].startswith("No faults in 4 accounts, ")
    assert void_open_rounds() == 3
    assert "No faults" in audit()


def test_a_long_audit_says_how_far_it_is(rounds, monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", 0)
    assert f"Rounds: 2 of {Round.objects.count()}\n" in audit()


@pytest.mark.parametrize("field", ["balance", "rounds", "won", "lost", "staked", "net"])
def test_a_wrong_figure_on_an_account_is_named(rounds, player, field):
    Account.objects.filter(player=player).update(**{field: F(field) + 1})
    first, *rest = faults().splitlines()
    assert first.startswith(f"Account {player.account.pk}: ") and field in first
    assert [line[:16] for line in rest] == ["Bank and players"] * (field == "balance")


@pytest.mark.parametrize(
    ("name", "change", "fault"),
    [
        ("won", {"server_seed": "0" * 64}, ""),
        ("won", {"moves": "fly"}, "cannot be replayed"),
        ("won", {"moves": ""}, "its replay goes on"),
        ("won", {"dealer_cards": "AS AH"}, "the dealer's cards"),
        ("won", {"state": "void"}, "should have 'void'"),
        ("won", {"state": "odd"}, "unknown"),
        ("won", {"format_version": 2}, "unknown"),
        ("open", {"moves": ""}, "the stakes 2000, but should have 1000"),
        ("open", {"moves": "stand"}, "its replay ends"),
        ("betting", {"moves": "hit"}, "has not been dealt"),
    ],
)
def test_a_changed_round_is_named(rounds, name, change, fault):
    Round.objects.filter(pk=rounds[name].pk).update(**change)
    lines = faults().splitlines()
    assert any(f"Round {rounds[name].pk}: " in line and fault in line for line in lines)


@pytest.mark.parametrize(
    ("name", "change", "fault"),
    [
        ("won", {"payout": 2500}, "the payout 2500, but should have 2000"),
        ("won", {"result": "push"}, "the result 'push'"),
        ("won", {"cards": "AS KS"}, "the cards 'AS KS'"),
        ("won", {"number": None}, "a place in the history"),
        ("won", {"number": 9}, "numbered up to 9"),
        ("won", {"balance_after": 1}, "the balance 1,"),
        ("won", {"amount": 1001}, "cannot be replayed"),
        ("shared", {"payout": 0}, "the payout 0, but should have 400"),
        ("open", {"payout": 50}, "the payout 50, but should have 0"),
        ("betting", {"staked": 50}, "the stakes 50, but should have 200"),
    ],
)
def test_a_changed_bet_is_named(rounds, name, change, fault):
    Bet.objects.filter(round=rounds[name]).update(**change)
    assert fault in faults()


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"amount": 2001}, "but its transfers give"),
        ({"balance_after": 7}, "the balance after it is 7"),
        ({"kind": "gift"}, "no kind of transfer"),
        ({"kind": "credit"}, "a credit transfer with a bet"),
        ({"bet": None}, "a payout transfer without a bet"),
    ],
)
def test_a_changed_transfer_is_named_once(rounds, change, fault):
    Transfer.objects.filter(bet__round=rounds["won"], kind="payout").update(**change)
    found = faults()
    assert fault in found
    assert found.count("Transfer ") == 1


def test_a_payout_to_the_wrong_player_is_named(rounds, other):
    Transfer.objects.filter(bet__round=rounds["won"], kind="payout").update(account=other.account)
    assert f"its payout in the account {other.account.pk}" in faults()


def test_a_missing_refund_is_named(rounds):
    void_open_rounds()
    Transfer.objects.filter(bet__round=rounds["open"], kind="refund").delete()
    assert "('refund', 2000)" in faults()


def test_money_in_a_closed_account_is_named(rounds, player):
    Account.objects.filter(player=player).update(closed=True)
    assert "it is closed, but holds" in faults()


def test_a_player_without_an_account_is_named(rounds):
    assert f"Player {Player.objects.create(name='x', name_key='x').pk}: " in faults()


def test_a_table_that_cannot_go_on_is_named(rounds):
    table = rounds["won"].table
    table.rounds.filter(state="betting").update(state="finished")
    found = faults()
    assert f"Table {table.pk}: it has no open round" in found
    assert "it was dealt, but has no bets" in found
