"""How changes to one table are kept apart.

A service reads the table and works out its change with no lock held. Its transaction then opens by
moving the round on from the revision that it read. That takes the lock and proves that nothing
has changed since; if something has, the service starts again from the new state.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec, TypeVar

from django.db import transaction

from tables.models import Round

P = ParamSpec("P")
T = TypeVar("T")


class Overtaken(Exception):
    """Another request changed the table first."""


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


@contextmanager
def claim(round_: Round) -> Iterator[None]:
    """A transaction that holds the table, with the round saved as it now stands in memory."""
    with transaction.atomic():
        if not Round.objects.filter(pk=round_.pk, revision=round_.revision).update(
            revision=round_.revision + 1,
            state=round_.state,
            moves=round_.moves,
            marks=round_.marks,
            dealer_cards=round_.dealer_cards,
            finished_at=round_.finished_at,
        ):
            raise Overtaken
        round_.revision += 1
        yield
