"""The daily hands: drawing them, and taking each answer once. No money moves."""

from datetime import date
from random import SystemRandom

from django.db import transaction

from tables.core.locking import lock_open_account
from tables.core.refusals import Code, Refused, check_range
from tables.engine import Move
from tables.models import DailyHands, DailyTry, Player
from tables.models.daily import HANDS_A_DAY, RIGHT, WRONG, is_closed, today, utc_offset

from .pick_hands import pick_hands


def hands_of(day: date) -> DailyHands:
    """The day's hands, picked and stored when first needed. Of two workers at once, one wins."""
    if stored := DailyHands.objects.filter(day=day).first():
        return stored
    hands = pick_hands(SystemRandom())  # Before the transaction, which every move would wait for.
    return DailyHands.objects.get_or_create(day=day, defaults={"hands": hands})[0]


def answer(player: Player, day: date, step: int, move: Move) -> None:
    """Takes one answer, once.

    `step` is the number of answers that the player had given when the form was drawn.
    """
    check_range("step", step, 0, HANDS_A_DAY - 1)
    if is_closed(day):
        raise Refused(Code.DAY_OVER)
    # A try that began further east can be finished, though its date has not come here yet.
    if day > today() and not player.daily_tries.filter(day=day).exists():
        raise Refused(Code.DAY_NOT_BEGUN)
    situation = hands_of(day).situation(step)
    _best, cost = situation.judge(move) if move in situation.options else (move, 0.0)
    with transaction.atomic():
        if not lock_open_account(player):
            raise Refused(Code.ACCOUNT_CLOSED)
        tries = player.daily_tries.latest_two()
        if tries and tries[0].day > day:  # Its streak may have been counted without this day.
            raise Refused(Code.DAY_OVER)
        if not tries or tries[0].day < day:
            tries.insert(0, DailyTry(player=player, day=day, utc_offset=utc_offset()))
        attempt = tries[0]
        if step != attempt.answered:
            raise Refused(Code.HAND_ANSWERED)
        if move not in situation.options:  # Only now, or it would tell of a later hand.
            raise Refused(Code.ILLEGAL_MOVE)
        attempt.moves = f"{attempt.moves} {move}".strip()
        attempt.marks += WRONG if cost else RIGHT
        if attempt.finished:
            attempt.streak = 1 + attempt.streak_after(tries[1] if tries[1:] else None)
        attempt.save()
