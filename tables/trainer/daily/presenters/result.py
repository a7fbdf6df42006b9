"""The end of a try at the daily hands: each answer explained, and how the others did."""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.coach.review import Situation
from tables.engine import Move
from tables.felt import advice, wording
from tables.models import DailyHands, DailyTry, HouseRules
from tables.models.daily import HANDS_A_DAY, RIGHT
from tables.trainer.calculator.presenters.board import address_of_decision


class ExplainedAnswer(NamedTuple):
    situation: Situation
    spot: str
    right: bool
    move: str
    best: str
    cost: str
    hint: advice.Hint
    calculator: str
    others_right: str  # A percentage, if anyone else has finished.


class ScoreColumn(NamedTuple):
    score: int
    players: int
    height: int  # A percentage of the tallest.


class DailyResult(NamedTuple):
    headline: str
    answers: list[ExplainedAnswer]
    others: int
    beaten: str  # The percentage of the others with a lower score, if there are any.
    columns: list[ScoreColumn]  # With the player's own try.
    share_line: str


def result(hands: DailyHands, attempt: DailyTry) -> DailyResult:
    others = DailyTry.objects.filter(day=attempt.day).exclude(pk=attempt.pk).count_by_marks()
    total = sum(others.values())
    scores = Counter({attempt.score: 1})
    for marks, players in others.items():
        scores[marks.count(RIGHT)] += players
    lower = sum(players for score, players in scores.items() if score < attempt.score)
    tallest = max(scores.values())
    game = HouseRules.objects.get(slug="casino")  # The calculator takes it even if it is retired.
    return DailyResult(
        headline=_headline(attempt.score),
        answers=[_answer(hands, attempt, step, others, game) for step in range(HANDS_A_DAY)],
        others=total,
        beaten=advice.percent(lower / total) if lower else "",
        columns=[
            ScoreColumn(score, scores[score], round(100 * scores[score] / tallest))
            for score in range(HANDS_A_DAY + 1)
        ],
        share_line=_share_line(attempt),
    )


def _answer(
    hands: DailyHands, attempt: DailyTry, step: int, others: dict[str, int], game: HouseRules
) -> ExplainedAnswer:
    situation, move = hands.situation(step), Move(attempt.moves.split()[step])
    best, cost = situation.judge(move)
    others_right = sum(players for marks, players in others.items() if marks[step] == RIGHT)
    return ExplainedAnswer(
        situation=situation,
        spot=advice.spot_of(situation),
        right=attempt.marks[step] == RIGHT,
        move=str(wording.MOVES[move]),
        best=str(wording.MOVES[best]),
        cost=advice.cost_text(cost * advice.PRACTICE_BET),
        hint=advice.hint(situation, advice.PRACTICE_BET),
        calculator=address_of_decision(game, situation, advice.PRACTICE_BET),
        others_right=advice.percent(others_right / sum(others.values())) if others else "",
    )


def _headline(score: int) -> str:
    if score == HANDS_A_DAY:
        return _("A perfect day!")
    if score >= 8:
        return _("Sharp play!")
    if score >= 5:
        return _("A good start")
    return _("Tricky hands today")


def _share_line(attempt: DailyTry) -> str:
    """The result as a line to pass on. It names no card and no move."""
    marks = "".join("✅" if mark == RIGHT else "❌" for mark in attempt.marks)
    line = f"{_('The daily hands')} {attempt.day}: {attempt.score}/{HANDS_A_DAY} {marks}"
    if attempt.streak == 1:
        return line
    streak = ngettext("%(days)s day in a row", "%(days)s days in a row", attempt.streak)
    return f"{line} · {streak % {'days': attempt.streak}}"
