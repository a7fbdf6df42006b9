"""What a player can learn by heart about one game: its chart and, in a shoe, its Hi-Lo indices.

A `Strategy` takes seconds to work out, and no analysis to read.
"""

from bisect import bisect
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from tables.engine import Move, Rules

from .chart import Cell, Chart, Row, row_label, strategy_chart, upcard_points
from .counting import has_count
from .indices import ORDER, TRUE_COUNTS, Index, count_figures
from .spots import Spot, Worth, spot_worths
from .values import expected_return


@dataclass(frozen=True)
class Strategy:
    chart: Chart
    upcards: Sequence[int]  # The points of the chart's columns.
    expected_return: float  # From a full shoe.
    indices: Sequence[Index] = ()  # The most valuable first.
    edges: Sequence[float] = ()  # The player's, at each of `TRUE_COUNTS`.
    spots: Mapping[Spot, Worth] = field(default_factory=dict)  # In the order of the chart's rows.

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

    def edge_at(self, true_count: float) -> float:
        """The player's edge, along the line through the two nearest counts. Needs `has_count`."""
        high = min(max(bisect(TRUE_COUNTS, true_count), 1), len(TRUE_COUNTS) - 1)
        share = (true_count - TRUE_COUNTS[high - 1]) / (TRUE_COUNTS[high] - TRUE_COUNTS[high - 1])
        return self.edges[high - 1] + share * (self.edges[high] - self.edges[high - 1])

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
        edges = tuple(stored["edges"])
        return cls(chart, stored["upcards"], stored["expected_return"], indices, edges, spots)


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


def work_out(rules: Rules) -> Strategy:
    basic = basic_strategy(rules)
    if not has_count(rules):
        return basic
    indices, edges = count_figures(rules)
    return replace(basic, indices=tuple(indices), edges=tuple(edges))
