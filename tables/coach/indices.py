"""Hi-Lo indices and the edge by true count, for any rules.

Six average shoes are analysed, each half dealt and at another true count. An index is the count at
which two moves are worth the same, interpolated between those shoes.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tables.engine import Move, Rules

from .analysis import Analysis
from .chart import UPCARDS, Row, chart_rows, points_of, row_values
from .counting import DECK, tag
from .hands import ACE, KINDS, TEN, Floats, shoe_of
from .values import card_of

TRUE_COUNTS = (-6, -3, 0, 3, 6, 9)
MAIN_INDICES = 20  # So many of the most valuable are worth learning first.
# The order in which a counter thinks. An index weighs its move against the best of the later ones.
ORDER = (Move.INSURE, Move.DECLINE, Move.SURRENDER, Move.SPLIT, Move.DOUBLE, Move.STAND, Move.HIT)
_FEWEST_CARDS = 39  # Half of one deck would have too few of a rank for a pair and its upcard.
_SPREAD = 3  # About the standard deviation of the true count. It only puts the indices in order.


class Index(NamedTuple):
    shape: str  # As in the chart, or "insurance".
    total: int
    against: int
    true_count: int
    at_or_above: Move
    below: Move

    @property
    def move(self) -> Move:
        """The move that this index decides for or against."""
        return min(self.at_or_above, self.below, key=ORDER.index)

    def play(self, true_count: float) -> Move:
        return self.at_or_above if true_count >= self.true_count else self.below


class _Point(NamedTuple):
    """One cell of the chart in one of the shoes."""

    true_count: float  # With the hand and the upcard counted.
    chance: float
    values: dict[Move, float]


def count_figures(rules: Rules) -> tuple[list[Index], list[float]]:
    """The indices, the most valuable first, and the player's edge at each of `TRUE_COUNTS`."""
    cells: dict[tuple[str, int, int], list[_Point]] = defaultdict(list)
    edges = []
    for true_count in TRUE_COUNTS:
        shoe = average_shoe(rules, true_count)
        analysis = Analysis(rules, shoe=shoe)
        edges.append(analysis.expected_return())
        for (shape, total), against, point in _points(analysis, shoe):
            cells[shape, total, against].append(point)
        if rules.insurance:
            cells["insurance", 0, 11].append(_insurance(rules, shoe))
    found = [each for cell, points in cells.items() for each in _indices(cell, points)]
    return [index for _worth, index in sorted(found, reverse=True)], edges


def average_shoe(rules: Rules, true_count: float) -> Floats:
    """How many cards of each kind are left, on average, at this count. They are fractions."""
    full, tags = shoe_of(rules), _tags(rules)
    left = max(full.sum() / 2, _FEWEST_CARDS)
    tilt = true_count / (DECK * (full @ tags**2) / full.sum())
    shoe: Floats = full * left / full.sum() * (1 - tilt * tags)
    return shoe


def _tags(rules: Rules) -> Floats:
    return np.array([tag(card_of(rules, kind)) for kind in range(KINDS)], dtype=float)


def _points(analysis: Analysis, shoe: Floats) -> Iterator[tuple[Row, int, _Point]]:
    tags = _tags(analysis.rules)
    for row, hands in chart_rows(analysis).items():
        counts = analysis.hands.counts[hands]
        chances = np.count_nonzero(counts, axis=1)[:, None] * analysis.at_stake[hands]
        joint = row_values(analysis, row[0], hands)
        for up in UPCARDS:
            if (chance := float(chances[:, up].sum())) > 1e-12:
                own = (counts @ tags) @ chances[:, up] / chance
                true_count = (own + tags[up] - shoe @ tags) * DECK / (shoe.sum() - 3)
                values = {move: float(joint[move][up]) / chance for move in joint}
                yield row, points_of(up), _Point(true_count, chance, values)


def _insurance(rules: Rules, shoe: Floats) -> _Point:
    tags, unseen = _tags(rules), shoe.sum() - 1
    values = {Move.INSURE: 1.5 * shoe[TEN] / unseen - 0.5, Move.DECLINE: 0.0}
    return _Point((tags[ACE] - shoe @ tags) * DECK / unseen, shoe[ACE] / shoe.sum(), values)


def _indices(cell: tuple[str, int, int], points: list[_Point]) -> Iterator[tuple[float, Index]]:
    """Each with what it gains in a round, over never changing the move."""
    known = [point.true_count for point in points]
    counts = np.linspace(known[0], known[-1], 301)
    likelihood = np.exp(-((counts / _SPREAD) ** 2) / 2)
    chance = np.interp(counts, known, [point.chance for point in points]) * likelihood
    moves = [move for move in ORDER if np.isfinite(points[0].values.get(move, np.nan))]
    curves = np.array([np.interp(counts, known, [p.values[m] for p in points]) for m in moves])
    for place, move in enumerate(moves[:-1]):
        if cell[0] == "pair" and move not in (Move.SURRENDER, Move.SPLIT):
            return  # A pair that is not split is played by its total.
        later = curves[place + 1 :]
        lead = curves[place] - later.max(axis=0)
        crossings = np.flatnonzero(np.diff(lead > 0))
        if len(crossings):
            at = min(crossings, key=lambda each: abs(counts[each]))
            other = moves[place + 1 + int(later[:, at].argmax())]
            above, below = (move, other) if lead[at + 1] > 0 else (other, move)
            gain = np.abs(lead) * ((lead > 0) != (np.interp(0, counts, lead) > 0))
            yield float(gain @ chance), Index(*cell, round(counts[at]), above, below)
