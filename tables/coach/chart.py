"""A strategy chart. Each cell weighs its two-card hands by their probability."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from tables.engine import Move, Rules

from .analysis import Analysis, analyse
from .hands import ACE, KINDS, Floats, shoe_of
from .values import card_of

UPCARDS = [*range(1, KINDS), ACE]
_LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}


class Cell(NamedTuple):
    best: Move
    otherwise: Move | None  # Where a double or a surrender is no longer open.

    @property
    def code(self) -> str:
        return _LETTERS[self.best] + (_LETTERS[self.otherwise].lower() if self.otherwise else "")


Row = tuple[str, int]  # Such as ("soft", 18), or ("pair", 11) for two aces.
Chart = dict[str, dict[str, list[Cell]]]


def _upcards(rules: Rules) -> list[int]:
    return [kind for kind in UPCARDS if shoe_of(rules)[kind]]


def upcard_ranks(rules: Rules) -> list[str]:
    """The chart's columns, from the fewest points to the ace."""
    return [card_of(rules, kind).rank for kind in _upcards(rules)]


def upcard_points(rules: Rules) -> list[int]:
    return [points_of(kind) for kind in _upcards(rules)]


def chart_rows(analysis: Analysis) -> dict[Row, list[int]]:
    """The two-card hands in each row of the chart, as rows of the analysis."""
    hands = analysis.hands
    rows: dict[Row, list[int]] = defaultdict(list)
    for hand in range(hands.levels[1].start, hands.levels[1].stop):
        if (hands.counts[hand] > shoe_of(analysis.rules)).any():
            continue
        total = int(hands.total[hand])
        if Move.SPLIT in analysis.moves(hand):
            rows["pair", points_of(int(hands.counts[hand].argmax()))].append(hand)
            if total != 20:  # Two tens are the only hard 20.
                continue
        rows["soft" if hands.soft[hand] else "hard", total].append(hand)
    return rows


def row_values(analysis: Analysis, shape: str, hands: list[int]) -> dict[Move, Floats]:
    """The joint value of each move in one row of the chart, by upcard."""
    sums: dict[Move, Floats] = {}
    for hand in hands:
        orders = np.count_nonzero(analysis.hands.counts[hand])
        for move, value in analysis.joint_values(hand).items():
            if move is not Move.SPLIT or shape == "pair":
                sums[move] = sums.get(move, 0) + orders * value
    return sums


def points_of(kind: int) -> int:
    """With 11 for an ace."""
    return UPCARDS.index(kind) + 2


def strategy_chart(rules: Rules) -> Chart:
    """By shape ("hard", "soft", "pair") and hand, a cell for each of `upcard_ranks`."""
    analysis = analyse(rules)
    sums = {row: row_values(analysis, row[0], hands) for row, hands in chart_rows(analysis).items()}
    sums.setdefault(("hard", 21), {Move.STAND: np.zeros(KINDS)})

    chart: Chart = {"hard": {}, "soft": {}, "pair": {}}
    for (shape, number), line in sorted(sums.items()):
        chart[shape][row_label(shape, number)] = [
            _cell({move: line[move][up] for move in line}) for up in _upcards(rules)
        ]
    return {shape: rows for shape, rows in chart.items() if rows}


def row_label(shape: str, number: int) -> str:
    return "A" if (shape, number) == ("pair", 11) else str(number)


def _cell(values: dict[Move, float]) -> Cell:
    best, *rest = sorted(values, key=values.__getitem__, reverse=True)
    opening_only = (Move.DOUBLE, Move.SURRENDER)
    if best not in opening_only:
        return Cell(best, None)
    return Cell(best, next(move for move in rest if move not in opening_only))
