"""Optimistic locking, for rounds and accounts.

A service reads what it needs and works out its change with no lock held. It then saves a round or
an account only if the row still has the revision that it read. If not, another request came first:
the transaction rolls back, and the service starts again from the new state.
"""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, ParamSpec, TypeVar
from uuid import UUID

from django.db.models import QuerySet

from tables.models import Account, Match, Player, Round

P = ParamSpec("P")
T = TypeVar("T")


class WriteConflict(Exception):
    """Another request changed the row first."""


def retry_on_conflict(service: Callable[P, T]) -> Callable[P, T]:
    """Each retry means that another request got through, so the site always makes progress."""

    @wraps(service)
    def attempts(*args: P.args, **kwargs: P.kwargs) -> T:
        while True:
            try:
                return service(*args, **kwargs)
            except WriteConflict:
                continue

    return attempts


def save_if_unchanged(row: Round | Account, fields: Iterable[str]) -> None:
    """This also locks the row until the transaction ends."""
    rows: QuerySet[Any] = type(row).objects.all()
    as_read = rows.filter(pk=row.pk, revision=row.revision)
    row.revision += 1
    if not as_read.update(revision=row.revision, **{name: getattr(row, name) for name in fields}):
        raise WriteConflict


def lock_open_account(player: Player) -> bool:
    """For writes that have no revision to check. False if the player has been deleted.

    Until the transaction ends, the player's other writes and their deletion wait for their turn.
    """
    return not Account.objects.select_for_update().get(player=player).closed


def lock_match(match_id: UUID) -> Match:
    """Until the caller's transaction ends. Bets do not wait for it: they only refer to the row."""
    return Match.objects.select_for_update(no_key=True).get(pk=match_id)
