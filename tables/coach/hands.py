"""Every hand that is not bust, as a multiset of cards, and how one card leads from each to another.

A kind is a card's value as an index: 0 is the ace, 1 the two, 9 any ten.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tables.engine import Card, Rules
from tables.engine.cards import NEW_PACKS

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

ACE, TEN, KINDS = 0, 9, 10
RULE_SETS_KEPT = 16
ONE = np.eye(KINDS, dtype=np.int64)  # ONE[kind] is a hand of that card alone.
_PLACES = [32**kind for kind in range(KINDS)]  # A hand's key has five bits for each kind.


def kind_of(rules: Rules, card: Card) -> int:
    return (rules.points(card) - 1) % KINDS


def key_of(kinds: Iterable[int]) -> int:
    return sum(_PLACES[kind] for kind in kinds)


def keys_of(counts: Ints) -> Ints:
    return np.asarray(counts @ _PLACES)


def counts_of(kinds: Iterable[int]) -> Ints:
    return np.bincount(np.fromiter(kinds, dtype=np.int64), minlength=KINDS)


def shoe_of(rules: Rules) -> Ints:
    """How many cards of each kind a full shoe has."""
    return counts_of(kind_of(rules, card) for card in NEW_PACKS[rules.pack]) * rules.decks


def least_points(rules: Rules) -> Ints:
    """By kind, with an ace as 1 where it may be."""
    return np.array([1 if rules.has_soft_aces else 11, *range(2, KINDS + 1)])


class Hands:
    """Rows are ordered by number of cards, and row 0 is the empty hand."""

    def __init__(self, rules: Rules, counts: Ints) -> None:
        self.rules, self.counts = rules, counts
        self.size = self.counts.sum(axis=1)
        hard = np.minimum(self.counts @ least_points(rules), 21)
        self.soft = (self.counts[:, ACE] > 0) & (hard <= 11) & rules.has_soft_aces
        self.total = hard + 10 * self.soft
        self.blackjack = (self.size == 2) & (self.total == 21) & rules.has_naturals
        starts = np.searchsorted(self.size, range(1, self.size.max() + 2))
        self.levels = [slice(*ends) for ends in pairwise(starts)]  # One card, two cards, ...

        keys = keys_of(self.counts)
        self.row = dict(zip(keys.tolist(), range(len(keys)), strict=True))
        # Row 0 doubles as "no such hand": it is worth nothing, and nothing flows out of it.
        order = np.argsort(keys)
        drawn = keys[:, None] + np.array(_PLACES)
        found = order[np.searchsorted(keys[order], drawn) % len(keys)]
        self.after = np.where(keys[found] == drawn, found, 0)
        self.before = np.zeros_like(self.after)
        self.before[self.after, np.arange(KINDS)] = np.arange(len(keys))[:, None]

    def __len__(self) -> int:
        return len(self.counts)

    def containing(self, cards: Ints) -> "Hands":
        """Only the hands that these cards can become."""
        kinds = np.flatnonzero(cards)
        keep = np.asarray((self.counts[:, kinds] >= cards[kinds]).all(axis=1))
        keep[0] = True
        return Hands(self.rules, self.counts[keep])

    def orderings(self, start: Floats, draws: Mask) -> Floats:
        """In how many orders each hand is reached from `start` and stood on, by column."""
        reached, passed_on = start.copy(), np.zeros_like(start)
        for level in self.levels:
            reached[level] += passed_on[self.before[level].T].sum(axis=0)
            passed_on[level] = reached[level] * draws[level]
        return reached - passed_on


@lru_cache(maxsize=RULE_SETS_KEPT)
def all_hands(rules: Rules) -> Hands:
    points = least_points(rules)
    counts = np.zeros((1, KINDS), dtype=np.int64)
    # A kind that the pack lacks still gets its one-card hand, whose probability is 0.
    for kind, most in reversed(list(enumerate(np.maximum(shoe_of(rules), 1)))):
        room = np.minimum((21 - counts @ points) // points[kind], most)
        counts = np.concatenate([counts[room >= n] + n * ONE[kind] for n in range(room.max() + 1)])
    if rules.pack == "skat":  # Two aces alone count 21.
        counts = np.concatenate([counts, [2 * ONE[ACE]]])
    return Hands(rules, counts[np.lexsort((keys_of(counts), counts.sum(axis=1)))])
