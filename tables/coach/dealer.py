"""How the dealer ends, for many sets of removed cards at once.

Everything here is a *joint* probability: that the removed cards come off the shoe in one given
order, and the dealer shows a given upcard, and then something happens. The chance of a sequence of
cards does not depend on its order, so joint values add up from hand to hand with no more weights.

That chance is a product with one factor for each kind and one for the length. Two fives and a ten
off a full deck have the chance (4 × 3) × (16) × 1 / (52 × 51 × 50).
"""

from functools import lru_cache, reduce
from operator import imul
from typing import NamedTuple

import numpy as np

from tables.engine import Rules

from .hands import ACE, KINDS, RULE_SETS_KEPT, TEN, Floats, Ints, all_hands

_LONGEST = 64
_LENGTH = KINDS  # The column after the kinds, which counts all cards.
# Many sets of cards are alike in some columns, and so share that part of their product.
_PARTS = ([ACE, _LENGTH], [1, 2], [3, 4, 5, 6, 7, 8, TEN])
_CHUNK = 64  # Rows at a time, so that the work stays in the processor's cache.


class Endings(NamedTuple):
    """By set of removed cards and upcard."""

    dealt: Floats  # The cards and the upcard are dealt,
    live: Floats  # and the dealer has no blackjack,
    stands: Floats  # and ends on each total, from the lowest allowed to 21 (the first axis).


class _StandingHands(NamedTuple):
    """The hands on which the dealer stands, by total. Busting is whatever is left over."""

    totals: Ints
    orderings: Floats  # By hand and upcard.
    held: Ints  # By hand, the cards of each kind and of all kinds.


@lru_cache(maxsize=RULE_SETS_KEPT)
def _standing_hands(rules: Rules) -> _StandingHands:
    hands = all_hands(rules)
    drawing = np.array([[rules.dealer_draws(t, s) for s in (False, True)] for t in range(22)])
    start = np.zeros((len(hands), KINDS))
    start[hands.levels[0]] = np.eye(KINDS)
    orderings = hands.orderings(start, drawing[hands.total, hands.soft.astype(int), None])
    final = np.flatnonzero(orderings.any(axis=1) & ~hands.blackjack)
    final = final[np.argsort(hands.total[final], kind="stable")]
    held = np.column_stack([hands.counts[final], hands.size[final]])
    return _StandingHands(hands.total[final], orderings[final], held)


def _factors(shoe: Floats) -> Floats:
    """By column, the factor for 0, 1, 2, … cards. It is 0 for more cards than the shoe has."""
    left = np.maximum(np.append(shoe, shoe.sum())[:, None] - np.arange(_LONGEST, dtype=float), 0)
    np.reciprocal(left[_LENGTH], out=left[_LENGTH], where=left[_LENGTH] > 0)
    return np.column_stack([np.ones(KINDS + 1), left.cumprod(axis=1)])


class Dealer:
    """A dealer who draws from this shoe. Results have a column for each of `upcards`."""

    def __init__(self, rules: Rules, shoe: Floats, upcards: Ints) -> None:
        self.rules, self.shoe, self.upcards = rules, shoe, upcards
        self.totals = np.arange(rules.dealer_stands_on, 22)
        standing = _standing_hands(rules)
        orderings = standing.orderings[:, upcards]
        reached = orderings.any(axis=1)
        self._orderings, self._held = orderings[reached], standing.held[reached]
        self._blocks = np.searchsorted(standing.totals[reached], [*self.totals, 22])
        self._factors = _factors(shoe)

    def endings(self, removed: Ints) -> Endings:
        size = removed.sum(axis=1, keepdims=True)
        used = np.column_stack([removed, size])
        # A set of cards that this shoe cannot give has probability 0, and must not divide by 0.
        left, cards_left = np.maximum(self.shoe - removed, 0), np.maximum(self.shoe.sum() - size, 2)
        sequence = self._factors[np.arange(KINDS + 1), used].prod(axis=1, keepdims=True)
        dealt = sequence * left / cards_left
        live = dealt.copy()
        if self.rules.has_naturals:
            live[:, [ACE, TEN]] *= 1 - left[:, [TEN, ACE]] / (cards_left - 1)

        parts = [self._part(used, columns) for columns in _PARTS]
        stands = np.empty((len(self.totals), len(removed), len(self.upcards)))
        for first in range(0, len(removed), _CHUNK):
            rows = slice(first, first + _CHUNK)
            chances = reduce(imul, (products[place[rows]] for products, place in parts))
            for total, (low, high) in enumerate(zip(self._blocks, self._blocks[1:], strict=False)):
                stands[total, rows] = chances[:, low:high] @ self._orderings[low:high]
        return Endings(dealt[:, self.upcards], live[:, self.upcards], stands)

    def _part(self, used: Ints, columns: list[int]) -> tuple[Floats, Ints]:
        """The product of these columns' factors, by distinct row of `used` and standing hand; and
        for each row of `used`, its place among the distinct ones."""
        keys = np.ravel_multi_index(used[:, columns].T, [_LONGEST] * len(columns))
        _, distinct, place = np.unique(keys, return_index=True, return_inverse=True)
        products = np.ones((len(distinct), len(self._held)))
        for column in columns:
            counts = used[distinct, column]
            with_dealers = np.arange(counts.max(initial=0) + 1)[:, None] + self._held[:, column]
            products *= self._factors[column][with_dealers][counts]
        return products, place

    def at_stake(self, endings: Endings) -> Floats:
        """The cases in which a move is made: after a peek, those with no dealer's blackjack."""
        return endings.live if self.rules.has_hole_card else endings.dealt

    def payout(self, totals: Ints, endings: Endings) -> Floats:
        """What standing on these totals brings back per unit: 2 for a win, 1 for a push."""
        theirs = self.totals[:, None]
        missed = 2.0 * (theirs > totals) + (1 + self.rules.dealer_wins_ties) * (theirs == totals)
        payout: Floats = 2 * endings.live - np.einsum("th,thu->hu", missed, endings.stands)
        return payout
