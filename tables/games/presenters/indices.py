"""A game's Hi-Lo indices and its edge by true count, in words."""

from typing import NamedTuple

from tables.coach.indices import MAIN_INDICES, TRUE_COUNTS, Index
from tables.coach.strategy import Strategy
from tables.engine import Move
from tables.felt import wording
from tables.felt.advice import percent, spot
from tables.felt.wording import signed

_SHAPES = ("insurance", "hard", "soft", "pair")


class EdgeRow(NamedTuple):
    true_count: str
    edge: str
    favours_player: bool
    left: str  # Percentages of the bar's track.
    width: str


class IndexRow(NamedTuple):
    spot: str
    true_count: str
    at_or_above: Move
    at_or_above_label: str
    below: Move
    below_label: str


class CountingView(NamedTuple):
    edges: list[EdgeRow]
    zero: str  # Where the bars start.
    main: list[IndexRow]  # The most valuable first.
    more: list[IndexRow]  # In the order of the chart.


def counting_view(strategy: Strategy) -> CountingView:
    edges = {count: strategy.edge_at(count) for count in range(TRUE_COUNTS[0], TRUE_COUNTS[-1] + 1)}
    low = min(0, *edges.values())
    span = max(0, *edges.values()) - low
    more = sorted(
        strategy.indices[MAIN_INDICES:],
        key=lambda index: (_SHAPES.index(index.shape), index.total, index.against),
    )
    return CountingView(
        edges=[
            EdgeRow(
                signed(count),
                _sign(round(edge, 4)) + percent(abs(edge), 2),
                edge > 0,
                f"{100 * (min(edge, 0) - low) / span:.1f}",
                f"{100 * abs(edge) / span:.1f}",
            )
            for count, edge in edges.items()
        ],
        zero=f"{-100 * low / span:.1f}",
        main=[_index_row(index) for index in strategy.indices[:MAIN_INDICES]],
        more=[_index_row(index) for index in more],
    )


def _sign(number: float) -> str:
    return "+" if number > 0 else "\N{MINUS SIGN}" if number < 0 else ""


def _index_row(index: Index) -> IndexRow:
    return IndexRow(
        spot(index.shape, index.total, index.against),
        signed(index.true_count),
        index.at_or_above,
        str(wording.MOVES[index.at_or_above]),
        index.below,
        str(wording.MOVES[index.below]),
    )
