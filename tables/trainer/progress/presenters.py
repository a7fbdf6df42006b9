"""What a player knows of a game's chart, and what the gaps cost."""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext_lazy

from tables.coach.chart import row_label
from tables.coach.learning import Level, Memories, gaps, level_of
from tables.coach.strategy import Strategy
from tables.felt import advice, wording
from tables.games.presenters.strategy_chart import SHAPES, cell_code, row_heading

PER = 100_00  # Costs are for this much bet, in cents.
GAPS_LISTED = 5
LEVELS = {
    Level.KNOWN: gettext_lazy("Known"),
    Level.LEARNING: gettext_lazy("Right once"),
    Level.MISSED: gettext_lazy("Missed"),
    Level.NEW: gettext_lazy("Not asked yet"),
}


class Share(NamedTuple):
    level: Level
    name: str
    cells: int
    start: int  # The cells of the levels before it.


class Gap(NamedTuple):
    name: str
    move: str
    cost: str
    spot: str  # Its code.


class Summary(NamedTuple):
    shares: list[Share]
    known: int
    total: int
    started: bool
    cost: str  # Of all gaps. Empty if there is none.
    costliest: list[Gap]


class MarkedCell(NamedTuple):
    code: str
    level: Level
    name: str


def summary(strategy: Strategy, memories: Memories) -> Summary:
    counts = Counter(level_of(memories.get(spot)) for spot in strategy.spots)
    shares, total = [], 0
    for level, name in LEVELS.items():
        shares.append(Share(level, str(name), counts[level], total))
        total += counts[level]
    costs = gaps(strategy.spots, memories)
    return Summary(
        shares,
        counts[Level.KNOWN],
        total,
        counts[Level.NEW] < total,
        advice.cost_text(sum(costs.values()) * PER) if costs else "",
        [
            Gap(
                advice.spot(*spot),
                str(wording.MOVES[strategy.cell(spot).best]),
                advice.cost_text(cost * PER),
                spot.code,
            )
            for spot, cost in list(costs.items())[:GAPS_LISTED]
        ],
    )


def marked_chart(
    strategy: Strategy, memories: Memories
) -> list[tuple[str, list[tuple[str, list[MarkedCell]]]]]:
    """For each shape its title and rows; for each row its heading and cells."""
    chart: dict[str, dict[str, list[MarkedCell]]] = {}
    for spot in strategy.spots:
        level = level_of(memories.get(spot))
        heading = row_heading(spot.shape, row_label(spot.shape, spot.total))
        row = chart.setdefault(spot.shape, {}).setdefault(heading, [])
        row.append(MarkedCell(cell_code(strategy.cell(spot)), level, str(LEVELS[level])))
    return [(str(SHAPES[shape]), list(chart[shape].items())) for shape in SHAPES if shape in chart]
