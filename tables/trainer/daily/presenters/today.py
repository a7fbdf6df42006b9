"""The daily hands under way. Nothing here tells whether an answer was right before the last."""

from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.felt.buttons import MoveButton, move_buttons
from tables.felt.layout import Felt, lay_out_situation
from tables.models import DailyHands, DailyTry, Player
from tables.models.daily import HANDS_A_DAY, RIGHT, is_closed, today, utc_offset
from tables.trainer.daily.pick_hands import LEVELS


class DailyStatus(NamedTuple):
    """Where a player is with the daily hands."""

    day: date
    answered: int = 0
    score: int | None = None  # Once all are answered.
    streak: int = 0
    marks: tuple[str, ...] = ("open",) * HANDS_A_DAY  # Or "answered"; then "right" or "wrong".
    earlier_result: date | None = None  # The day of the try before, if that was finished.


class DailyQuestion(NamedTuple):
    felt: Felt
    buttons: tuple[MoveButton, ...]
    level: str


def daily_status(player: Player | None) -> DailyStatus:
    """Today's, unless the latest try has a later date or can still be finished. One query."""
    tries = player.daily_tries.latest_two() if player else []
    if not (tries and _is_current(tries[0])):
        tries.insert(0, DailyTry(day=today(), utc_offset=utc_offset()))
    attempt, before = tries[0], tries[1] if tries[1:] else None
    status = status_of(attempt, attempt.streak_after(before))
    return status._replace(earlier_result=before.day) if before and before.finished else status


def _is_current(attempt: DailyTry) -> bool:
    return attempt.day >= today() or not (attempt.finished or is_closed(attempt.day))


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
