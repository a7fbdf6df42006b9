"""Giving places: in a match, at its table and on the leaderboards."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

T = TypeVar("T")


def with_places(contestants: Iterable[T], key: Callable[[T], Any]) -> list[tuple[int, T]]:
    """Each contestant with their place, the lowest key first. Equal keys share a place.

    >>> with_places(["ccc", "a", "b"], key=len)
    [(1, 'a'), (1, 'b'), (3, 'ccc')]
    """
    places: dict[Any, int] = {}
    return [
        (places.setdefault(key(each), number), each)
        for number, each in enumerate(sorted(contestants, key=key), 1)
    ]
