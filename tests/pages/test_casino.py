import re

import pytest

from tables.models import Transfer
from tests.helpers import balance, play_round, set_balance

from .table_client import Sitting, hook, offered, text


@pytest.fixture
def at(owner, player):
    return Sitting(owner, player, "casino")


@pytest.mark.parametrize(
    ("ranks", "moves"),
    [
        ("T 7 T", {"hit", "stand", "double", "split", "surrender"}),
        ("T 7 6", {"hit", "stand", "double", "surrender"}),
        ("T A T", {"insure", "decline"}),
    ],
)
def test_only_legal_moves_are_offered(at, ranks, moves):
    assert offered(at.deal(ranks)) == moves


def test_a_split_that_cannot_be_paid_is_disabled_and_refused(at, player):
    set_balance(player, 1500)
    button = re.search(r'<button id="split".*?</button>', text(at.deal("8 7 8")))[0]
    assert " disabled" in button
    assert "needs €10" in button
    refused = at.move("split")
    assert "That takes €10.00, and the balance is only €5.00" in text(refused)
    assert (hook(refused, "balance"), text(refused).count("data-card=")) == ("500", 3)


def test_the_active_hand_is_marked_and_the_result_is_by_hand(at):
    at.deal("T T T 9 T 8")
    assert re.findall(r'aria-label="([^"]*)" aria-current', text(at.move("split"))) == [
        "You, hand 1"
    ]
    assert re.findall(r'aria-label="([^"]*)" aria-current', text(at.move("stand"))) == [
        "You, hand 2"
    ]
    ended = text(at.move("stand"))
    for words in ("Won +€10", "Lost −€10", "You break even"):
        assert words in ended


def test_every_stake_and_payout_is_in_statement_and_export(owner, player):
    play_round(player, "T A T 6 T T", "insure split stand stand", slug="casino")
    stakes = [("bet", 1000), ("insure", 500), ("split", 1000), ("payout", 4000)]
    assert list(Transfer.objects.exclude(bet=None).values_list("kind", "amount")) == stakes
    assert balance(player) == 11500
    statement = text(owner.get("/statement/"))
    for words in ("Insurance", "Split", "−€5.00", "+€40.00"):
        assert words in statement
    assert b'{"kind": "insure", "amount": 500}' in owner.get("/history.json").getvalue()


@pytest.mark.parametrize("seed", ["a\nb", "x" * 65, "a\u2028b", "\0"])
def test_a_bad_client_seed_gets_a_message_and_no_deal(at, player, seed):
    page = at.send(at.form("deal", bet="5", client_seed=seed))
    assert re.search(r'id="client-seed"[^>]*aria-invalid', text(page))
    assert balance(player) == 10000


def test_the_commitment_comes_first_and_the_seed_is_used_as_typed(at):
    shown = re.search(r'id="commitment">(\w+)<', text(at.get()))[1]
    at.send(at.form("deal", bet="5", client_seed=" Glück <7> "))
    round_ = at.table.rounds.get(number=1)
    assert (round_.commitment, round_.client_seed) == (shown, " Glück <7> ")
