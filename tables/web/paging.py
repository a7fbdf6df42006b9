"""Pages that are found by a key, not counted off: each costs the same, and none shifts."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet
from django.http import Http404, QueryDict

Row = TypeVar("Row", bound=Model)


@dataclass
class Page(Generic[Row]):
    rows: list[Row]  # Newest first.
    newer: int | None = None  # For ?after=
    older: int | None = None  # For ?before=


def page_of(rows: QuerySet[Row], key: str, query: QueryDict, size: int) -> Page[Row]:
    """A cursor that leads past either end gives the newest page."""
    newest_first = rows.order_by(f"-{key}")
    found: list[Row] = []
    if before := _cursor(query, "before"):
        found = list(newest_first.filter(**{f"{key}__lt": before})[:size])
    elif after := _cursor(query, "after"):
        found = list(rows.filter(**{f"{key}__gt": after}).order_by(key)[:size])[::-1]
        if len(found) < size:
            found = []
    found = found or list(newest_first[:size])
    if not found:
        return Page([])
    top, bottom = getattr(found[0], key), getattr(found[-1], key)
    return Page(
        found,
        newer=top if rows.filter(**{f"{key}__gt": top}).exists() else None,
        older=bottom if rows.filter(**{f"{key}__lt": bottom}).exists() else None,
    )


def _cursor(query: QueryDict, name: str) -> int:
    try:
        return int(query.get(name) or 0)
    except ValueError:
        raise Http404 from None
