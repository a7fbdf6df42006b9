"""The daily hands under way. Nothing here tells whether an answer was right before the last."""

from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.felt.buttons import MoveButton, move_buttons
from tables.felt.layout import Felt, lay_out_situation
from tables.models import DailyHands, DailyTry, Player
from tables.models.daily import HANDS_A_DAY, ONE_DAY, RIGHT, is_open, today
from tables.trainer.daily.pick_hands import LEVELS


class DailyStatus(NamedTuple):
    """Where a player is with the daily hands."""

    day: date
    answered: int = 0
    score: int | None = None  # Once all are answered.
    streak: int = 0
    marks: tuple[str, ...] = ("open",) * HANDS_A_DAY  # Or "answered"; then "right" or "wrong".


class DailyQuestion(NamedTuple):
    felt: Felt
    buttons: list[MoveButton]
    level: str


def daily_status(player: Player | None) -> DailyStatus:
    """Today's, unless yesterday's try can still be finished. It takes one query for a player."""
    day = today()
    tries = player.daily_tries.recent() if player else {}
    before = tries.get(day - ONE_DAY)
    streak = before.streak if before else 0
    if day in tries:
        return status_of(tries[day], streak)
    if before and not before.finished and is_open(before.day):
        return status_of(before)
    return DailyStatus(day, streak=streak)


def status_of(attempt: DailyTry, streak_before: int = 0) -> DailyStatus:
    if attempt.finished:
        marks = tuple("right" if mark == RIGHT else "wrong" for mark in attempt.marks)
        return DailyStatus(attempt.day, HANDS_A_DAY, attempt.score, attempt.streak, marks)
    marks = ("answered",) * attempt.answered + ("open",) * (HANDS_A_DAY - attempt.answered)
    return DailyStatus(attempt.day, attempt.answered, None, streak_before, marks)


def question(hands: DailyHands, step: int) -> DailyQuestion:
    situation = hands.situation(step)
    names = (_("Warm-up"), _("Getting harder"), _("Close calls"))
    levels = [name for name, level in zip(names, LEVELS, strict=True) for _shape in level.shapes]
    return DailyQuestion(
        lay_out_situation(situation), move_buttons(situation.options), levels[step]
    )
