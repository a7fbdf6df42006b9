"""What a player can learn by heart about one game: its chart and, in a shoe, its Hi-Lo indices.

A `Strategy` takes seconds to work out, and no analysis to read.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from tables.engine import Game, Hand, Move, Rules

from .chart import Cell, Chart, Row, row_label, strategy_chart, upcard_points
from .counting import TAGGED_CARDS, has_count
from .hands import Floats
from .indices import ORDER, TRUE_COUNTS, Index, count_figures
from .spots import Spot, Worth, spot_worths
from .values import expected_return
from .variance import mean_square

SCATTER_COUNTS = (0, 6)  # The true counts at which a counter's `mean_squares` are taken.


@dataclass(frozen=True)
class Strategy:
    chart: Chart
    upcards: Sequence[int]  # The points of the chart's columns.
    expected_return: float  # From a full shoe.
    indices: Sequence[Index] = ()  # The most valuable first.
    edges: Sequence[float] = ()  # In half-dealt shoes at `TRUE_COUNTS`. Read them by `edge_at`.
    spots: Mapping[Spot, Worth] = field(default_factory=dict)  # In the order of the chart's rows.
    mean_squares: Sequence[float] = ()  # See `mean_squares_of`. An older stored one has none.

    def cell(self, spot: Spot) -> Cell:
        row = self.chart[spot.shape][row_label(spot.shape, spot.total)]
        return row[self.upcards.index(spot.against)]

    def agrees_with(self, other: "Strategy", spot: Spot) -> bool:
        """Whether both charts have this cell, with the same best move."""
        in_both = spot in self.spots and spot in other.spots
        return in_both and self.cell(spot).best is other.cell(spot).best

    def chart_move(self, rows: Sequence[Row], against: int, allowed: Collection[Move]) -> Move:
        """The first allowed move that these rows name. A hand below the chart's totals hits."""
        column = self.upcards.index(against)
        named: list[Move | None] = []
        for shape, number in rows:
            if cells := self.chart.get(shape, {}).get(row_label(shape, number)):
                named += cells[column]
        named += [Move.DECLINE, Move.HIT, Move.STAND]
        return next(move for move in named if move is not None and move in allowed)

    def index_move(
        self, rows: Sequence[Row], against: int, allowed: Collection[Move], true_count: float
    ) -> Move:
        """Each move in turn is taken or ruled out by its index, or by the chart if it has none."""
        left = [move for move in ORDER if move in allowed]
        while len(left) > 1:
            move = left[0]
            by_pair = Move.SPLIT in left
            shape, number = rows[0] if by_pair else rows[-1]
            index = self._by_cell.get((shape, number, against, move))
            if move is (index.play(true_count) if index else self.chart_move(rows, against, left)):
                break
            del left[0]
        return left[0]

    def move_in(self, game: Game) -> Move:
        """The chart's move for the seat to move."""
        assert game.turn is not None
        hand, allowed = game.players[game.turn].hand, game.legal_moves()
        against = game.rules.points(game.dealer.hand.cards[0])
        return self.chart_move(rows_of(hand, allowed), against, allowed)

    def edge_at(self, true_count: float) -> float:
        """The player's edge at this count, with insurance where that pays. Needs `has_count`."""
        return float(self.edges_at(np.array(true_count)))

    def edges_at(self, true_counts: Floats) -> Floats:
        """Along lines through `edges`, which are moved to meet the full shoe's edge at 0.

        Half a shoe is kinder to the player than a whole one, so only their rise is taken over.
        """
        rise = np.array(self.edges) - self.edges[TRUE_COUNTS.index(0)]
        slopes = np.diff(rise) / np.diff(TRUE_COUNTS)
        line = np.clip(np.searchsorted(TRUE_COUNTS, true_counts) - 1, 0, len(slopes) - 1)
        edges = rise[line] + slopes[line] * (true_counts - np.array(TRUE_COUNTS)[line])
        if any(index.shape == "insurance" for index in self.indices):
            richness = 1 + true_counts / TAGGED_CARDS
            aces, tens = richness / 13, richness * 4 / 13
            edges += aces * np.maximum(1.5 * tens - 0.5, 0)
        return np.asarray(self.expected_return + edges)

    @cached_property
    def _by_cell(self) -> dict[tuple[str, int, int, Move], Index]:
        return {(each.shape, each.total, each.against, each.move): each for each in self.indices}

    def to_json(self) -> dict[str, Any]:
        return {
            "chart": [[shape, list(rows.items())] for shape, rows in self.chart.items()],
            "upcards": self.upcards,
            "expected_return": self.expected_return,
            "indices": self.indices,
            "edges": self.edges,
            "spots": list(self.spots.items()),
            "mean_squares": self.mean_squares,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Strategy":
        chart = {
            shape: {label: [_cell(*cell) for cell in cells] for label, cells in rows}
            for shape, rows in stored["chart"]
        }
        indices = tuple(
            Index(shape, total, against, true_count, Move(above), Move(below))
            for shape, total, against, true_count, above, below in stored["indices"]
        )
        spots = {Spot(*spot): Worth(*worth) for spot, worth in stored["spots"]}
        edges, squares = tuple(stored["edges"]), tuple(stored.get("mean_squares", ()))
        return cls(
            chart, stored["upcards"], stored["expected_return"], indices, edges, spots, squares
        )


def rows_of(hand: Hand, allowed: Collection[Move]) -> list[Row]:
    """The chart's rows to read: for a pair, its own and then its total's."""
    if Move.INSURE in allowed:
        return [("insurance", 0)]
    if len(hand.cards) == 1:
        return []
    total = ("soft" if hand.soft else "hard", hand.value)
    return [("pair", hand.cards[0].value), total] if Move.SPLIT in allowed else [total]


def _cell(best: str, otherwise: str | None) -> Cell:
    return Cell(Move(best), Move(otherwise) if otherwise else None)


@lru_cache(maxsize=64)
def basic_strategy(rules: Rules) -> Strategy:
    """With no count."""
    return Strategy(
        strategy_chart(rules),
        upcard_points(rules),
        expected_return(rules),
        spots=spot_worths(rules),
    )


@lru_cache(maxsize=64)
def work_out(rules: Rules) -> Strategy:
    strategy = basic_strategy(rules)
    if has_count(rules):
        indices, edges = count_figures(rules)
        strategy = replace(strategy, indices=tuple(indices), edges=tuple(edges))
    return replace(strategy, mean_squares=mean_squares_of(rules, strategy))


def mean_squares_of(rules: Rules, strategy: Strategy) -> tuple[float, ...]:
    """A unit bet's mean squared result by the chart: at a count of 0, and at a high one.

    Indices would add a little. Left out, they offset the cut card, which makes high counts rarer.
    """
    counts = SCATTER_COUNTS if has_count(rules) else (0,)
    return tuple(mean_square(rules, strategy.move_in, count) for count in counts)
