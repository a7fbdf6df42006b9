"""Any valid rules, for Hypothesis."""

from fractions import Fraction

from hypothesis import strategies as st

from tables.engine import Rules
from tables.engine.rules import CHOICES


@st.composite
def valid_rules(draw):
    fields = {name: draw(st.sampled_from(choices)) for name, choices in CHOICES.items()}
    if draw(st.integers(0, 4)) == 4:
        shared = {name: fields[name] for name in ("decks", "dealer_stands_on", "dealer_wins_ties")}
        return Rules(variant="17-und-4", blackjack_pays=Fraction(1), **shared)
    fields["dealer_hits_soft_17"] &= fields["dealer_stands_on"] == 17
    fields["double_after_split"] &= fields["double"] != "none" and fields["max_hands"] > 1
    fields["resplit_aces"] &= fields["max_hands"] > 2
    return Rules(**fields | {"variant": "blackjack", "pack": "full"})
