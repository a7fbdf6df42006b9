"""Three hands, resplit aces, no hole card, the Skat pack, and the reference's part-dealt shoes."""

from dataclasses import replace

import pytest

from tables.coach import expected_return, move_values
from tables.engine import PRESETS, Move, Rules
from tests.reference import read_csv

from .helpers import cards

SHOES = {row["ruleset"]: row for row in read_csv("shoes.csv")}
FLAGS = ("dealer_hits_soft_17", "double_after_split", "resplit_aces", "surrender", "no_hole_card")


def rules_of(name):
    if name not in SHOES:
        return PRESETS[name]
    row = SHOES[name]
    numbers = {field: int(row[field]) for field in ("decks", "max_hands", *FLAGS)}
    return Rules.from_json(row | numbers)


def seen_in(name):
    counts = SHOES[name]["seen"].split() if name in SHOES else "0" * 10
    return cards(
        " ".join(f"{rank} " * int(n) for rank, n in zip("A23456789T", counts, strict=True))
    )


@pytest.mark.parametrize("name", [*SHOES, "skat"])
def test_returns_and_hands_agree_with_the_reference(name):
    rules, seen = rules_of(name), seen_in(name)
    wanted = float(SHOES[name]["expected_return"]) if name in SHOES else -0.03145427
    assert expected_return(rules, seen) == pytest.approx(wanted, abs=1e-7)
    hands = [row for row in read_csv("shoe_hands.csv") if row["ruleset"] == name]
    assert hands
    for row in hands:
        values = move_values(rules, cards(row["cards"]), *cards(row["upcard"]), seen)
        assert values.pop(Move.SURRENDER, -0.5) == pytest.approx(-0.5)
        wanted = {move: float(row[move]) for move in Move if row.get(move)}
        assert values == pytest.approx(wanted, abs=1e-7), row


def test_with_no_hole_card_surrender_has_no_value_against_an_ace():
    rules = replace(PRESETS["european"], surrender=True)
    assert Move.SURRENDER in move_values(rules, cards("T 6"), *cards("T"))
    assert Move.SURRENDER not in move_values(rules, cards("T 6"), *cards("A"))


def test_a_skat_pack_has_no_five():
    with pytest.raises(ValueError, match="no 5"):
        move_values(PRESETS["skat"], cards("T 5"), *cards("9"))
