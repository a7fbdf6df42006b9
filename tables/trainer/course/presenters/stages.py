"""The course as a player sees it: the way through it, a stage's lesson, and a run's misses."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.coach.chart import row_label, upcard_ranks
from tables.coach.course import MOVES, TEST, Stage, stages_of
from tables.coach.review import Situation
from tables.coach.spots import Spot
from tables.coach.thumb_rules import ThumbRule, cells_of, plain_move
from tables.engine import Move
from tables.felt import advice, wording
from tables.games.presenters.strategy_chart import SHAPES, row_heading
from tables.models import CourseRun, HouseRules

from .thumb_rules import sentence

TITLES = {
    "hard": gettext_lazy("Hit or stand"),
    "soft": gettext_lazy("Hands with an ace"),
    "pair": gettext_lazy("When to split"),
    "double": gettext_lazy("When to double"),
    "surrender": gettext_lazy("When to surrender"),
    TEST: gettext_lazy("The test"),
}
INTRODUCTIONS = {
    "hard": gettext_lazy(
        "Two things decide every hand: your total, and the card that lies face up opposite you."
    ),
    "soft": gettext_lazy(
        "While an ace counts 11, your total is soft, and one more card cannot bust you. "
        "Any other total is hard."
    ),
    "pair": gettext_lazy(
        "For a second bet, a pair becomes two hands. If you do not split it, play it by its total."
    ),
    "double": gettext_lazy(
        "Doubling means twice the bet and just one more card. "
        "If you may not double, play on as you have learned. A rule for a pair comes first."
    ),
    "surrender": gettext_lazy(
        "Surrender gives up the hand and saves half your bet. Only the worst hands are worth it. "
        "A rule for a pair comes first."
    ),
    TEST: gettext_lazy(
        "Hands from the whole chart, with no hints. You see how you did at the end."
    ),
}


class StageProgress(NamedTuple):
    """A stage, and how far the player has come in it."""

    stage: Stage
    number: int
    runs: Sequence[CourseRun]  # Oldest first.

    @property
    def title(self) -> str:
        return str(TITLES[self.stage.name])

    @property
    def introduction(self) -> str:
        return str(INTRODUCTIONS[self.stage.name])

    @property
    def open_run(self) -> CourseRun | None:
        return next((run for run in self.runs if not run.finished_at), None)

    @property
    def latest(self) -> CourseRun | None:
        return next((run for run in reversed(self.runs) if run.finished_at), None)

    @property
    def best(self) -> CourseRun | None:
        finished = [run for run in self.runs if run.finished_at]
        return max(finished, key=lambda run: run.right, default=None)

    @property
    def passed(self) -> bool:
        return bool(self.best and self.best.passed)


class Slice(NamedTuple):
    """Some rows of the chart. A cell is its move and its letter."""

    title: str
    rows: list[tuple[str, list[tuple[str, str]]]]


class Lesson(NamedTuple):
    sentences: list[str]
    upcards: list[str]
    slices: list[Slice]
    key: list[tuple[str, str, str]]  # Each move, its letter and its name.


class Miss(NamedTuple):
    situation: Situation
    spot: str
    correction: str
    rule: str
    why: str


def steps_of(game: HouseRules, runs: Sequence[CourseRun]) -> list[StageProgress]:
    return [
        StageProgress(stage, number, [run for run in runs if run.stage == stage.name])
        for number, stage in enumerate(stages_of(game.strategy), 1)
    ]


def next_step(steps: Sequence[StageProgress]) -> StageProgress | None:
    """The first stage that is not passed, or None once the test is."""
    return None if steps[-1].passed else next(step for step in steps if not step.passed)


def lesson(game: HouseRules, stage: Stage) -> Lesson:
    strategy, letters = game.strategy, wording.chart_letters()
    cells = cells_of(strategy)

    def shown(shape: str, total: int, against: int) -> Move:
        cell = cells[Spot(shape, total, against)]
        return cell.best if cell.best in MOVES[stage.name] else plain_move(cell)

    rows: dict[str, dict[str, list[Move]]] = {}
    for shape, totals in sorted({row for rule in stage.rules for row in _rows_of(rule)}):
        moves = [shown(shape, totals[0], against) for against in strategy.upcards]
        rows.setdefault(shape, {})[_label(shape, totals)] = moves
    used = {move for table in rows.values() for row in table.values() for move in row}
    return Lesson(
        [sentence(rule, game.rules, strategy) for rule in stage.rules],
        [wording.card_index(rank) for rank in upcard_ranks(game.rules)],
        [
            Slice(
                str(title),
                [
                    (label, [(move.value, letters[move]) for move in row])
                    for label, row in rows[shape].items()
                ],
            )
            for shape, title in SHAPES.items()
            if shape in rows
        ],
        [(move.value, letters[move], str(wording.MOVES[move])) for move in Move if move in used],
    )


def _rows_of(rule: ThumbRule) -> list[tuple[str, tuple[int, ...]]]:
    """Totals that always hit or always stand share one row."""
    if rule.shape != "pair" and rule.move in (Move.HIT, Move.STAND) and not rule.otherwise:
        return [(rule.shape, rule.totals)]
    return [(rule.shape, (total,)) for total in rule.totals]


def _label(shape: str, totals: Sequence[int]) -> str:
    first = row_heading(shape, row_label(shape, totals[0]))
    return f"{first}–{totals[-1]}" if len(totals) > 1 else first


def rule_for(game: HouseRules, situation: Situation) -> str:
    """The rule of thumb that gives the chart's move here."""
    move, against = situation.chart_move, situation.against
    hand = game.rules.hand(situation.cards)
    rules = stages_of(game.strategy)[-1].rules
    for shape, total in (situation.shape, ("soft" if hand.soft else "hard", hand.value)):
        for rule in rules:
            says = rule.move if against in rule.against else rule.otherwise
            if rule.shape == shape and total in rule.totals and says is move:
                return _with_pair_rule(game, rules, situation, rule)
    return ""


def _with_pair_rule(
    game: HouseRules, rules: Sequence[ThumbRule], situation: Situation, rule: ThumbRule
) -> str:
    """For a pair that goes by its total, say first why it is not split."""
    shape, points = situation.shape
    said = [rule]
    if shape != rule.shape:
        said[:0] = [each for each in rules if each.move is Move.SPLIT and points in each.totals]
    return " ".join(sentence(each, game.rules, game.strategy) for each in said)


def misses(run: CourseRun) -> list[Miss]:
    found = []
    for number, move in enumerate(run.moves, 1):
        situation = run.situation(number)
        if not run.is_right(number):
            right = situation.chart_move
            words = {"move": wording.MOVES[move], "right": wording.MOVES[right]}
            found.append(
                Miss(
                    situation,
                    advice.spot_of(situation),
                    _("You chose “%(move)s”. The chart says “%(right)s”.") % words,
                    rule_for(run.game, situation),
                    advice.why(situation, right),
                )
            )
    return found
