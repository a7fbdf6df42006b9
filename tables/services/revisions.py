"""How changes to one table are kept apart.

A service reads the table and works out its change with no lock held. Its transaction then opens by
moving the round on from the revision that it read. That takes the lock and proves that nothing
has changed since; if something has, the service starts again from the new state.
"""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from tables.models import Round
from tables.models.prepared import update

P = ParamSpec("P")
T = TypeVar("T")
_CHANGING = ("revision", "state", "moves", "marks", "deadline", "dealer_cards", "finished_at")


class Overtaken(Exception):
    """Another request changed the table, or the account, first."""


def retrying(service: Callable[P, T]) -> Callable[P, T]:
    """Each retry means that another request got through, so the table always makes progress."""

    @wraps(service)
    def attempts(*args: P.args, **kwargs: P.kwargs) -> T:
        while True:
            try:
                return service(*args, **kwargs)
            except Overtaken:
                continue

    return attempts


def claim(round_: Round) -> None:
    """Hold the table to the end of this transaction, and save the round as it is in memory."""
    as_read = round_.revision
    round_.revision += 1
    if not update(round_, *_CHANGING, revision=as_read):
        raise Overtaken
