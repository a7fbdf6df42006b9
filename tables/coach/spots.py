"""The chart's cells as things to learn: how often each comes up, and what a wrong move costs."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from tables.engine import Move, Rules

from .analysis import Analysis, analyse
from .chart import Row, chart_rows, points_of
from .hands import KINDS, Floats, shoe_of


class Spot(NamedTuple):
    """Where a cell lies in the chart. An ace is 11: ("pair", 11, 10) is two aces against a ten."""

    shape: str
    total: int
    against: int

    @property
    def code(self) -> str:
        """For addresses and forms.

        >>> Spot("soft", 18, 9).code
        'soft-18-9'
        """
        return f"{self.shape}-{self.total}-{self.against}"


class Worth(NamedTuple):
    frequency: float  # Times a round, under best play. Hands after a split are left out.
    cost: float  # Of the second best move, per unit bet.


def spot_worths(rules: Rules) -> dict[Spot, Worth]:
    """Every cell of the chart that has a choice. Pages read it from `Strategy.spots`."""
    analysis = analyse(rules)
    hands, orders = analysis.hands, _orders(analysis)
    chance = orders * analysis.at_stake
    loss = orders * np.abs(analysis.net[Move.HIT] - analysis.net[Move.STAND])
    members: dict[Row, list[int]] = defaultdict(list)
    for (shape, total), first_hands in sorted(chart_rows(analysis).items()):
        if total == 21:
            continue
        for hand in first_hands:
            if shape == "pair" or Move.SPLIT not in analysis.moves(hand):
                *_, second, best = np.sort(list(analysis.joint_values(hand).values()), axis=0)
                loss[hand] = orders[hand] * (best - second)
                members[shape, total].append(hand)
        if shape != "pair":
            drawn = (hands.size > 2) & (hands.total == total) & (hands.soft == (shape == "soft"))
            members[shape, total] += np.flatnonzero(drawn).tolist()

    worths = {}
    for row, its_hands in members.items():
        chances, losses = chance[its_hands].sum(axis=0), loss[its_hands].sum(axis=0)
        for up in sorted(np.flatnonzero(shoe_of(rules)).tolist(), key=points_of):
            frequency = float(chances[up])
            cost = float(losses[up]) / frequency if frequency else 0.0
            worths[Spot(*row, points_of(up))] = Worth(frequency, cost)
    return worths


def _orders(analysis: Analysis) -> Floats:
    """In how many orders best play reaches each hand, by upcard."""
    hands = analysis.hands
    one_card, two_cards = hands.levels[:2]
    hits = analysis.net[Move.HIT] > analysis.net[Move.STAND]
    hits[one_card] = True
    for hand in range(two_cards.start, two_cards.stop):
        best = np.max(list(analysis.joint_values(hand).values()), axis=0)
        hits[hand] &= analysis.net[Move.HIT][hand] >= best
    orders = np.zeros((len(hands), KINDS))
    orders[one_card] = 1
    for level in hands.levels[1:]:
        before = hands.before[level].T
        orders[level] = (orders[before] * hits[before]).sum(axis=0)
    return orders
