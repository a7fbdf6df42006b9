"""How money and cards are shown."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from django.contrib import admin
from django.db.models import Model
from django.utils.html import format_html, format_html_join
from django_stubs_ext import StrOrPromise

from tables.core.money import format_money
from tables.felt.wording import card_index

_PIPS = dict(zip("SHDC", "♠♥♦♣", strict=True))


def euros(
    field: str, label: StrOrPromise, *, signed: bool = False, sortable: bool = False
) -> Callable[[Any, Any], str]:
    """A ModelAdmin method that shows a field of cents."""

    @admin.display(description=label, ordering=field if sortable else None)
    def column(self: admin.ModelAdmin[Any], row: Model) -> str:
        cents = attrgetter(field.replace("__", "."))(row)
        return self.get_empty_value_display() if cents is None else money(cents, signed=signed)

    return column


def without_link(name: str, label: StrOrPromise) -> Callable[[Model], str]:
    """A related row as plain text."""

    @admin.display(description=label)
    def related(row: Model) -> str:
        return str(getattr(row, name) or admin.site.empty_value_display)

    return related


def money(cents: int, *, signed: bool = False) -> str:
    return format_html('<span class="money">{}</span>', format_money(cents, signed=signed))


def hands(codes: str) -> str:
    """From the stored form, such as "8S 3H TD, 8H KS"."""
    texts = (
        " ".join(card_index(rank) + _PIPS[suit] for rank, suit in map(tuple, hand.split()))
        for hand in codes.split(",")
    )
    return format_html_join(" | ", '<span class="hand">{}</span>', ([t] for t in texts if t))
