"""The stages in which a beginner learns one game's chart, and the cells that each asks about."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from math import ceil
from random import Random
from typing import NamedTuple

from tables.engine import Move

from . import thumb_rules
from .chart import Cell
from .spots import Spot
from .strategy import Strategy
from .thumb_rules import ThumbRule

TEST = "test"
STAGE_QUESTIONS, TEST_QUESTIONS = 8, 20
STAGE_PERCENT, TEST_PERCENT = 75, 90  # Of the answers must be right, to pass.

# In the order of teaching, the moves that a stage's questions offer.
MOVES = {
    "hard": {Move.HIT, Move.STAND},
    "soft": {Move.HIT, Move.STAND},
    "pair": {Move.HIT, Move.STAND, Move.SPLIT},
    "double": {Move.HIT, Move.STAND, Move.SPLIT, Move.DOUBLE},
    "surrender": set(Move),
    TEST: set(Move),
}


class Stage(NamedTuple):
    name: str
    rules: Sequence[ThumbRule]

    @property
    def is_test(self) -> bool:
        return self.name == TEST


def stages_of(strategy: Strategy) -> list[Stage]:
    """Those that the game has a use for, and last the test."""
    stages = [
        Stage("hard", thumb_rules.hit_or_stand(strategy, "hard")),
        Stage("soft", thumb_rules.hit_or_stand(strategy, "soft")),
        Stage("pair", thumb_rules.splitting(strategy)),
        Stage("double", thumb_rules.opening(strategy, Move.DOUBLE)),
        Stage("surrender", thumb_rules.opening(strategy, Move.SURRENDER)),
    ]
    test = Stage(TEST, [rule for stage in stages for rule in stage.rules])
    return [stage for stage in (*stages, test) if stage.rules]


def pass_mark(stage: str, questions: int) -> int:
    """
    >>> pass_mark("hard", 8), pass_mark("test", 20)
    (6, 18)
    """
    return ceil(questions * (TEST_PERCENT if stage == TEST else STAGE_PERCENT) / 100)


def choose_spots(strategy: Strategy, stage: Stage, random: Random) -> list[Spot]:
    """Cells where the chart changes its move, from each rule in turn, and none twice.

    A cell waits for the stage that teaches its move, so no answer has to be unlearned.
    One move fills at most half of the places, so that pressing one button does not pass.
    """
    cells = thumb_rules.cells_of(strategy)
    worth_asking = [
        spot
        for spot, cell in cells.items()
        if cell.best in MOVES[stage.name]
        and spot.total < 21
        and _on_a_border(strategy, cells, spot)
    ]
    random.shuffle(worth_asking)
    by_rule = [
        [spot for spot in worth_asking if spot.shape == rule.shape and spot.total in rule.totals]
        for rule in random.sample(stage.rules, len(stage.rules))
    ]
    in_turn = dict.fromkeys(spot for turn in zip_longest(*by_rule) for spot in turn if spot)
    length = TEST_QUESTIONS if stage.is_test else STAGE_QUESTIONS
    chosen: list[Spot] = []
    for spot in in_turn:
        alike = sum(cells[each].best is cells[spot].best for each in chosen)
        if len(chosen) < length and alike < length // 2:
            chosen.append(spot)
    return random.sample(chosen, len(chosen))


def _on_a_border(strategy: Strategy, cells: Mapping[Spot, Cell], spot: Spot) -> bool:
    shape, total, against = spot
    column = strategy.upcards.index(against)
    columns = strategy.upcards[max(column - 1, 0) : column + 2]
    neighbours = [Spot(shape, total, each) for each in columns]
    neighbours += [Spot(shape, total - 1, against), Spot(shape, total + 1, against)]
    return any(cells[each].best is not cells[spot].best for each in neighbours if each in cells)
