"""Optimistic locking, for rounds and accounts.

A service reads what it needs and works out its change with no lock held. It then saves a round or
an account only if the row still has the revision that it read. If not, another request came first:
the transaction rolls back, and the service starts again from the new state.
"""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, ParamSpec, TypeVar
from uuid import UUID

from django.db import OperationalError
from django.db.models import QuerySet

from tables.models import Account, Group, Match, Player, Round

from . import signals
from .refusals import Code, Refused

P = ParamSpec("P")
T = TypeVar("T")

# Each conflict means that another request got through, so only a fault comes near this.
MOST_ATTEMPTS = 1000


class WriteConflict(Exception):
    """Another request changed the row first."""


class TooManyConflicts(OperationalError):
    """A service gave up retrying. Like a lock that timed out, the player gets "try again"."""


def retry_on_conflict(service: Callable[P, T]) -> Callable[P, T]:
    """Runs the service again after a `WriteConflict`, up to `MOST_ATTEMPTS` times."""

    @wraps(service)
    def attempts(*args: P.args, **kwargs: P.kwargs) -> T:
        for _attempt in range(MOST_ATTEMPTS):
            try:
                return service(*args, **kwargs)
            except WriteConflict:
                signals.write_conflict.send(service)
        raise TooManyConflicts(f"{service.__name__} met {MOST_ATTEMPTS} write conflicts")

    return attempts


def save_if_unchanged(row: Round | Account, fields: Iterable[str]) -> None:
    """Saves these fields or raises `WriteConflict`. The row stays locked for the transaction."""
    rows: QuerySet[Any] = type(row).objects.all()
    as_read = rows.filter(pk=row.pk, revision=row.revision)
    row.revision += 1
    if not as_read.update(revision=row.revision, **{name: getattr(row, name) for name in fields}):
        raise WriteConflict


def lock_open_account(player: Player) -> bool:
    """Locks the player's account, and returns False if they have been deleted.

    Until the transaction ends, the player's other writes and their deletion wait for their turn.
    A guest has no account, so its own row is locked.
    """
    if player.is_guest:
        return bool(Player.guests.select_for_update().filter(pk=player.pk))
    return not Account.objects.select_for_update().get(player=player).closed


def lock_match(match_id: UUID) -> Match:
    """Reads the match, locked for the caller's transaction. Bets do not wait for this lock."""
    return Match.objects.select_for_update(no_key=True).get(pk=match_id)


def lock_group(group_id: int) -> Group:
    """Reads the group, locked for the caller's transaction. Lock a player's account before it."""
    if group := Group.objects.select_for_update(no_key=True).filter(pk=group_id).first():
        return group
    raise Refused(Code.GROUP_DELETED)


def lock_group_as_leader(group_id: int, player: Player) -> Group:
    group = lock_group(group_id)
    if not group.members.leaders().filter(player=player).exists():
        raise Refused(Code.LEADERS_ONLY)
    return group
