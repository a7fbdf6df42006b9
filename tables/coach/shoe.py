"""What is left in a shoe, and whether that is enough to finish a hand."""

from collections.abc import Sequence

from tables.engine import Rules

from .hands import ACE, TEN, Ints, least_points
from .splits import most_hands

# When a card is asked for, a hand and the dealer's hold at most 20 points each, or 21 and 16.
_POINTS_IN_PLAY = 40
_POINTS_OF_A_BUST_HAND = 30
_POINTS_OF_A_SPLIT_ACE = 11


def might_run_out(rules: Rules, shoe: Ints, pairs: Sequence[int]) -> bool:
    """Whether one seat and the dealer could need more than this shoe, counted before the deal.

    `pairs` are the kinds that the seat might split.
    """
    other_hands = [
        (min(most_hands(rules, kind), shoe[kind]) - 1)
        * (_POINTS_OF_A_SPLIT_ACE if kind == ACE else _POINTS_OF_A_BUST_HAND)
        for kind in pairs
    ]
    return bool(shoe @ least_points(rules) <= _POINTS_IN_PLAY + max([0, *other_hands]))


def peek_must_find_blackjack(rules: Rules, unseen: Ints, upcard: int) -> bool:
    if not rules.has_hole_card or upcard not in (ACE, TEN):
        return False
    return bool(unseen[TEN if upcard == ACE else ACE] == unseen.sum())
