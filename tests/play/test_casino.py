import json

import pytest

from tables.models import Transfer
from tests.helpers import (
    balance,
    play_round,
    set_balance,
)
from tests.markup import cards, one, text, texts
from tests.web_client import Sitting, hook, offered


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
    button = one(at.deal("8 7 8"), "#split")
    assert button.has_attr("disabled")
    assert "needs €10" in text(button)
    refused = at.send_unoffered(move="split")
    assert "That takes €10.00, and the balance is only €5.00" in text(refused)
    assert hook(refused, "balance") == "500"
    assert len(cards(refused)) == 3


def test_the_active_hand_is_marked_and_the_result_is_by_hand(at):
    at.deal("T T T 9 T 8")
    assert one(at.press("split"), ".hand[aria-current]")["aria-label"] == "You, hand 1"
    assert one(at.press("stand"), ".hand[aria-current]")["aria-label"] == "You, hand 2"
    ended = at.press("stand")
    assert texts(ended, ".outcome") == ["Won +€10", "Lost −€10"]
    assert "You break even" in text(ended)


def test_every_stake_and_payout_is_in_statement_and_export(owner, player):
    play_round(player, "T A T 6 T T", "insure split stand stand", slug="casino")
    stakes = [("bet", 1000), ("insure", 500), ("split", 1000), ("payout", 4000)]
    assert list(Transfer.objects.exclude(bet=None).values_list("kind", "amount")) == stakes
    assert balance(player) == 11500
    statement = text(owner.get("/statement/"))
    for words in ("Insurance", "Split", "−€5.00", "+€40.00"):
        assert words in statement
    [exported] = json.loads(owner.get("/history.json").getvalue())["rounds"]
    assert {"kind": "insure", "amount": 500} in exported["transfers"]


@pytest.mark.parametrize("seed", ["a\nb", "x" * 65, "a\u2028b", "\0"])
def test_a_bad_client_seed_gets_a_message_and_no_deal(at, player, seed):
    page = at.press("deal", bet="5", client_seed=seed)
    assert one(page, "#client-seed")["aria-invalid"] == "true"
    assert balance(player) == 10000


def test_the_commitment_comes_first_and_the_seed_is_used_as_typed(at):
    shown = text(at.get(), "#commitment")
    at.press("deal", bet="5", client_seed=" Glück <7> ")
    round_ = at.table.rounds.get(number=1)
    assert round_.commitment == shown
    assert round_.bets.get().client_seed == " Glück <7> "
