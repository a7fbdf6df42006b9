"""How the dealer ends, for many sets of removed cards at once.

Everything here is a *joint* probability: that the removed cards come off the shoe in one given
order, and the dealer shows a given upcard, and then something happens. The chance of a sequence of
cards does not depend on its order, so joint values add up from hand to hand with no more weights.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tables.engine import Rules

from .hands import ACE, KINDS, RULE_SETS_KEPT, TEN, Floats, Ints, all_hands

_IMPOSSIBLE = -1e4  # Stands for log 0, which would make NaNs in a matrix product.
_LONGEST = 64
_CHUNK = 64  # Rows at a time, so that the work stays in the processor's cache.


class Endings(NamedTuple):
    """By set of removed cards and upcard."""

    dealt: Floats  # The cards and the upcard are dealt,
    live: Floats  # and the dealer has no blackjack,
    stands: Floats  # and ends on each total, from the lowest allowed to 21 (the first axis).


class _StandingHands(NamedTuple):
    """The hands on which the dealer stands, by total. Busting is whatever is left over.

    A sequence's log probability has a term for each kind and one for its length. Each term depends
    on the cards removed plus the cards that the dealer holds, so it has one of a few values.
    """

    totals: Ints
    orderings: Floats  # By hand and upcard.
    term: Ints  # For each of those values, the term that it belongs to,
    held: Ints  # how many cards the dealer holds of it,
    holds: Floats  # and, by hand, 1 if the hand holds just so many.


@lru_cache(maxsize=RULE_SETS_KEPT)
def _standing_hands(rules: Rules) -> _StandingHands:
    hands = all_hands(rules)
    drawing = np.array([[rules.dealer_draws(t, s) for s in (False, True)] for t in range(22)])
    start = np.zeros((len(hands), KINDS))
    start[hands.levels[0]] = np.eye(KINDS)
    orderings = hands.orderings(start, drawing[hands.total, hands.soft.astype(int), None])
    final = np.flatnonzero(orderings.any(axis=1) & ~hands.blackjack)
    final = final[np.argsort(hands.total[final], kind="stable")]
    counts = np.column_stack([hands.counts[final], hands.size[final]]).T
    term, held = np.array(
        [(term, n) for term, column in enumerate(counts) for n in range(column.max() + 1)]
    ).T
    holds = (counts[term] == held[:, None]).astype(float)
    return _StandingHands(hands.total[final], orderings[final], term, held, holds)


def _log_terms(shoe: Floats) -> Floats:
    """By kind, log(count × (count − 1) × …) for 0, 1, 2, … factors; then the shoe's, negated."""
    factors = np.append(shoe, shoe.sum())[:, None] - np.arange(_LONGEST)
    logs = np.log(np.where(factors > 0, factors, 1))
    logs[-1] *= -1
    logs[factors <= 0] = _IMPOSSIBLE
    return np.column_stack([np.zeros(KINDS + 1), logs.cumsum(axis=1)])


class Dealer:
    """A dealer who draws from this shoe. Results have a column for each of `upcards`."""

    def __init__(self, rules: Rules, shoe: Floats, upcards: Ints) -> None:
        self.rules, self.shoe, self.upcards = rules, shoe, upcards
        self.totals = np.arange(rules.dealer_stands_on, 22)
        standing = _standing_hands(rules)
        orderings = standing.orderings[:, upcards]
        reached = orderings.any(axis=1)
        self._orderings, self._holds = orderings[reached], standing.holds[:, reached]
        self._blocks = np.searchsorted(standing.totals[reached], [*self.totals, 22])
        self._term, self._held, self._log = standing.term, standing.held, _log_terms(shoe)

    def endings(self, removed: Ints) -> Endings:
        size = removed.sum(axis=1, keepdims=True)
        used = np.column_stack([removed, size])
        # A set of cards that this shoe cannot give has probability 0, and must not divide by 0.
        left, cards_left = np.maximum(self.shoe - removed, 0), np.maximum(self.shoe.sum() - size, 2)
        sequence = np.exp(self._log[np.arange(KINDS + 1), used].sum(axis=1, keepdims=True))
        dealt = sequence * left / cards_left
        live = dealt.copy()
        if self.rules.has_naturals:
            live[:, [ACE, TEN]] *= 1 - left[:, [TEN, ACE]] / (cards_left - 1)

        terms = self._log[self._term, used[:, self._term] + self._held]
        stands = np.empty((len(self.totals), len(removed), len(self.upcards)))
        for first in range(0, len(removed), _CHUNK):
            rows = slice(first, first + _CHUNK)
            chances = terms[rows] @ self._holds
            np.exp(chances, out=chances)
            for total, (low, high) in enumerate(zip(self._blocks, self._blocks[1:], strict=False)):
                stands[total, rows] = chances[:, low:high] @ self._orderings[low:high]
        return Endings(dealt[:, self.upcards], live[:, self.upcards], stands)

    def at_stake(self, endings: Endings) -> Floats:
        """The cases in which a move is made: after a peek, those with no dealer's blackjack."""
        return endings.live if self.rules.has_hole_card else endings.dealt

    def payout(self, totals: Ints, endings: Endings) -> Floats:
        """What standing on these totals brings back per unit: 2 for a win, 1 for a push."""
        theirs = self.totals[:, None]
        missed = 2.0 * (theirs > totals) + (1 + self.rules.dealer_wins_ties) * (theirs == totals)
        payout: Floats = 2 * endings.live - np.einsum("th,thu->hu", missed, endings.stands)
        return payout
