"""Guests: the nameless `Player` rows that hold visitors' answers until they have an account."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from tables.core.locking import lock_open_account
from tables.core.refusals import Code
from tables.core.throttle import Throttle
from tables.models import Player, SignUp
from tables.names import MAX_LENGTH
from tables.trainer.course.services import keep_latest_and_best

PER_HOUR = 2000  # A large school behind one router.
KEPT_FOR = timedelta(days=90)  # After the last answer.
throttle = Throttle(SignUp.objects, "guest", Code.TOO_MANY_GUESTS)


def find(key: str) -> Player | None:
    return Player.guests.filter(name=_name(key)).first()


@transaction.atomic
def find_or_create(key: str, address: str) -> Player:
    """The guest with this key, noted as active now. A new one counts against its network."""
    name, now = _name(key), timezone.now()
    if not Player.guests.filter(name=name).update(last_login=now):
        throttle.check(address, PER_HOUR)
        throttle.count(address)
    fields = {"name_key": name, "is_guest": True, "is_active": False, "last_login": now}
    return Player.guests.get_or_create(name=name, defaults=fields)[0]


def _name(key: str) -> str:
    return f"#{key}"[:MAX_LENGTH]  # No one can choose a name with a #.


@transaction.atomic
def hand_over(guest: Player, player: Player) -> None:
    """Adds the guest's answers to the player's own, and deletes the guest."""
    if lock_open_account(player) and lock_open_account(guest):
        _move_progress(guest, player)
        _move_course_runs(guest, player)
        _move_counting_answers(guest, player)
        _delete(guest)


def _move_progress(guest: Player, player: Player) -> None:
    """Where both have answered a cell, the scores add up and the later answer sets its level."""
    own = {(row.game_id, row.spot): row for row in player.progress.all()}
    for row in guest.progress.all():
        if other := own.get((row.game_id, row.spot)):
            earlier, row = sorted([other, row], key=lambda each: each.answered_at)
            row.practised += earlier.practised
            row.practised_right += earlier.practised_right
            row.mistake_cost = row.mistake_cost or earlier.mistake_cost
            earlier.delete()
        row.player = player
        row.save()


def _move_course_runs(guest: Player, player: Player) -> None:
    """Of two open runs of one stage, the one with more answers stays."""
    for run in guest.course_runs.order_by("pk"):
        own = player.course_runs.filter(game=run.game_id, rules=run.rules, stage=run.stage)
        if not run.finished_at and (other := own.filter(finished_at=None).first()):
            if len(other.moves) > len(run.moves):
                continue
            other.delete()
        run.player = player
        run.save()
        keep_latest_and_best(run)


def _move_counting_answers(guest: Player, player: Player) -> None:
    """The player's own answer to a question stays."""
    for drill in set(guest.counting_answers.values_list("drill", flat=True)):
        answered = player.counting_answers.filter(drill=drill).values("seed")
        guest.counting_answers.filter(drill=drill).exclude(seed__in=answered).update(player=player)


@transaction.atomic
def delete(guest: Player) -> None:
    if lock_open_account(guest):
        _delete(guest)


def expired(now: datetime) -> QuerySet[Player]:
    return Player.guests.filter(last_login__lt=now - KEPT_FOR)


def delete_expired(now: datetime) -> int:
    """Each is looked at again as it is deleted, since the site runs on."""
    deleted = 0
    for pk in list(expired(now).values_list("pk", flat=True)):
        with transaction.atomic():
            if guest := expired(now).select_for_update().filter(pk=pk).first():
                _delete(guest)
                deleted += 1
    return deleted


def _delete(guest: Player) -> None:
    guest.counting_answers.all().delete()  # The other rows go by cascade.
    guest.delete()
