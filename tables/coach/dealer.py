"""How the dealer ends, for many sets of removed cards at once.

Everything here is a *joint* probability: that the removed cards come off a full shoe in one given
order, and the dealer shows a given upcard, and then something happens. The chance of a sequence of
cards does not depend on its order, so joint values add up from hand to hand with no more weights.
"""

from typing import NamedTuple

import numpy as np

from tables.engine import Rules

from .hands import ACE, KINDS, TEN, Floats, Hands, Ints, shoe_of

_IMPOSSIBLE = -1e4  # Stands for log 0, which would make NaNs in a matrix product.
_LONGEST = 64
_CHUNK = 64  # Rows at a time, so that the work stays in the processor's cache.


class Endings(NamedTuple):
    """By set of removed cards and upcard."""

    dealt: Floats  # The cards and the upcard are dealt,
    live: Floats  # and the dealer has no blackjack,
    stands: Floats  # and ends on each total, from the lowest allowed to 21 (the first axis).


def _log_falling(count: int) -> Floats:
    """log(count × (count − 1) × …), for 0, 1, 2, … factors."""
    logs = np.full(_LONGEST, _IMPOSSIBLE)
    factors = np.arange(count, 0, -1)[: _LONGEST - 1]
    logs[: len(factors) + 1] = np.concatenate([[0], np.cumsum(np.log(factors))])
    return logs


class Dealer:
    def __init__(self, rules: Rules, hands: Hands) -> None:
        self.rules, self.shoe = rules, shoe_of(rules)
        self.totals = np.arange(rules.dealer_stands_on, 22)
        drawing = np.array([[rules.dealer_draws(t, s) for s in (False, True)] for t in range(22)])
        start = np.zeros((len(hands), KINDS))
        start[hands.levels[0]] = np.eye(KINDS)
        orderings = hands.orderings(start, drawing[hands.total, hands.soft.astype(int), None])
        # Busting is whatever is left over, so only the hands that stand are listed.
        final = np.flatnonzero(orderings.any(axis=1) & ~hands.blackjack)
        final = final[np.argsort(hands.total[final], kind="stable")]
        self._orderings = orderings[final]
        self._blocks = np.searchsorted(hands.total[final], [*self.totals, 22])

        # A sequence's log probability has a term for each kind and one for its length. Each term
        # depends on (cards removed + cards the dealer holds), so it is a column of `_log`, picked
        # by the ones in `_holds`.
        self._log = np.array([*map(_log_falling, self.shoe), -_log_falling(self.shoe.sum())])
        held = np.column_stack([hands.counts[final], hands.size[final]])
        self._term, self._more = np.array(
            [(term, n) for term, column in enumerate(held.T) for n in range(column.max() + 1)]
        ).T
        self._holds = (held.T[self._term] == self._more[:, None]).astype(float)

    def endings(self, removed: Ints) -> Endings:
        size = removed.sum(axis=1, keepdims=True)
        used = np.column_stack([removed, size])
        left, cards_left = np.maximum(self.shoe - removed, 0), self.shoe.sum() - size
        sequence = np.exp(self._log[np.arange(KINDS + 1), used].sum(axis=1, keepdims=True))
        dealt = sequence * left / cards_left
        live = dealt.copy()
        if self.rules.has_naturals:
            live[:, [ACE, TEN]] *= 1 - left[:, [TEN, ACE]] / (cards_left - 1)

        terms = self._log[self._term, used[:, self._term] + self._more]
        stands = np.empty((len(self.totals), len(removed), KINDS))
        for first in range(0, len(removed), _CHUNK):
            rows = slice(first, first + _CHUNK)
            chances = terms[rows] @ self._holds
            np.exp(chances, out=chances)
            for total, (low, high) in enumerate(zip(self._blocks, self._blocks[1:], strict=False)):
                stands[total, rows] = chances[:, low:high] @ self._orderings[low:high]
        return Endings(dealt, live, stands)

    def at_stake(self, endings: Endings) -> Floats:
        """The cases in which a move is made: after a peek, only those with no dealer's blackjack."""
        return endings.live if self.rules.has_hole_card else endings.dealt

    def payout(self, totals: Ints, endings: Endings) -> Floats:
        """What standing on these totals brings back per unit: 2 for a win, 1 for a push."""
        theirs = self.totals[:, None]
        missed = 2.0 * (theirs > totals) + (1 + self.rules.dealer_wins_ties) * (theirs == totals)
        payout: Floats = 2 * endings.live - np.einsum("th,thu->hu", missed, endings.stands)
        return payout
