"""A strategy chart. Each cell weighs its two-card hands by their probability."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from tables.engine import Move, Rules

from .analysis import analyse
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


def _upcards(rules: Rules) -> list[int]:
    return [kind for kind in UPCARDS if shoe_of(rules)[kind]]


def upcard_ranks(rules: Rules) -> list[str]:
    """The chart's columns, from the fewest points to the ace."""
    return [card_of(rules, kind).rank for kind in _upcards(rules)]


def strategy_chart(rules: Rules) -> dict[str, dict[str, list[Cell]]]:
    """By kind ("hard", "soft", "pair") and hand, a cell for each of `upcard_ranks`."""
    analysis = analyse(rules)
    hands = analysis.hands
    sums: dict[tuple[str, int], dict[Move, Floats]] = defaultdict(dict)
    for row in range(hands.levels[1].start, hands.levels[1].stop):
        if (hands.counts[row] > shoe_of(rules)).any():
            continue
        values, total = analysis.joint_values(row), int(hands.total[row])
        orders = np.count_nonzero(hands.counts[row])
        if Move.SPLIT in values:
            sums["pair", UPCARDS.index(int(hands.counts[row].argmax())) + 2] = dict(values)
            del values[Move.SPLIT]
            if total != 20:  # Two tens are the only hard 20.
                continue
        line = sums["soft" if hands.soft[row] else "hard", total]
        for move, value in values.items():
            line[move] = line.get(move, 0) + orders * value
    sums.setdefault(("hard", 21), {Move.STAND: np.zeros(KINDS)})

    chart: dict[str, dict[str, list[Cell]]] = {"hard": {}, "soft": {}, "pair": {}}
    for (kind, number), line in sorted(sums.items()):
        label = "A" if (kind, number) == ("pair", 11) else str(number)
        chart[kind][label] = [
            _cell({move: line[move][up] for move in line}) for up in _upcards(rules)
        ]
    return {kind: rows for kind, rows in chart.items() if rows}


def _cell(values: dict[Move, float]) -> Cell:
    best, *rest = sorted(values, key=values.__getitem__, reverse=True)
    opening_only = (Move.DOUBLE, Move.SURRENDER)
    if best not in opening_only:
        return Cell(best, None)
    return Cell(best, next(move for move in rest if move not in opening_only))
