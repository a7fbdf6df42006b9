"""Whole cents, to and from the way people write euros. A match writes them as chips."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.core.exceptions import ValidationError
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

_CURRENCY = re.compile(r"^(?:€|euros?|eur|chips?)\s*|\s*(?:€|euros?|eur|chips?)$")
_PLAIN = re.compile(r"(?P<euros>\d*)(?:[.,](?P<cents>\d*|-{1,2}))?", re.ASCII)
_GROUPED = re.compile(
    r"(?P<euros>[1-9]\d{0,2}(?P<group>[.,' ])\d{3}(?:(?P=group)\d{3})*)"
    r"(?:(?!(?P=group))[.,](?P<cents>\d*|-{1,2}))?",
    re.ASCII,
)
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}", re.ASCII)
_LOOKALIKES = str.maketrans("−–—’٫", "---'.")
_GERMAN_SEPARATORS = str.maketrans(",.", ".,")
_MAX_DIGITS = 12
_in_chips = ContextVar("in_chips", default=False)


@contextmanager
def in_chips(chips: bool = True) -> Iterator[None]:
    """Write amounts as chips in this block, as `translation.override` sets a language for one."""
    token = _in_chips.set(chips)
    try:
        yield
    finally:
        _in_chips.reset(token)


def writes_chips() -> bool:
    return _in_chips.get()


def format_number(cents: int, *, short: bool = False, grouped: bool = True) -> str:
    euros, rest = divmod(abs(cents), 100)
    text = (f"{euros:,}" if grouped else str(euros)) + ("" if short and not rest else f".{rest:02}")
    return text.translate(_GERMAN_SEPARATORS) if get_language() == "de" else text


def format_money(
    cents: int, *, short: bool = False, signed: bool = False, compact: bool = False
) -> str:
    """The amount in euros, or in chips inside `in_chips`.

    `short` drops zero cents; `signed` marks a gain with a plus; `compact` drops "chips".
    """
    sign = "−" if cents < 0 else "+" if signed and cents else ""
    if writes_chips():
        number = sign + format_number(cents, short=True)
        unit = ngettext("chip", "chips", 1 if abs(cents) == 100 else 2)
        return number if compact else f"{number}\u00a0{unit}"
    number = format_number(cents, short=short)
    return f"{sign}{number}\u00a0€" if get_language() == "de" else f"{sign}€{number}"


def parse_money(typed: str) -> int:
    """Read a positive amount, written the English or the German way, whatever the language."""
    text = "".join(
        str(unicodedata.decimal(char, char)) if char.isdecimal() else char
        for char in typed.translate(_LOOKALIKES)
        if unicodedata.category(char) != "Cf"  # Invisible marks that come along when pasting.
    )
    if not any(char.isdigit() and not char.isdecimal() for char in text):  # 5² is not 52.
        text = unicodedata.normalize("NFKC", text)
    text = text.strip().lower()
    if not text:
        raise ValidationError(_("Enter an amount, such as 5 or 7.50."))
    negative = text.startswith("-")
    text = _CURRENCY.sub("", text.removeprefix("-").removeprefix("+").strip(), count=1)
    negative |= text.startswith("-")
    text = text.removeprefix("-").removeprefix("+")
    if _AMBIGUOUS.fullmatch(text):
        raise ValidationError(
            _("“%(text)s” can be read in two ways. Leave out any thousands separator."),
            params={"text": text},
        )
    match = _PLAIN.fullmatch(text) or _GROUPED.fullmatch(text)
    if not match or not any(char.isdigit() for char in text):
        raise ValidationError(_("That is not an amount. Write it like 5 or 7.50."))
    if negative:
        raise ValidationError(_("The amount cannot be negative."))
    euros, cents = re.sub(r"\D", "", match["euros"]), (match["cents"] or "").strip("-")
    if len(cents) > 2:
        raise ValidationError(_("An amount has at most two decimal places."))
    if len(euros) > _MAX_DIGITS:
        raise ValidationError(_("That amount is too large."))
    amount = int(euros or 0) * 100 + int(cents.ljust(2, "0"))
    if not amount:
        raise ValidationError(_("The amount must be more than zero."))
    return amount
