"""Fields for a plan: amounts of any currency, hours and pay tables, as people type them."""

import re
from typing import Any

import regex
from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from tables.coach.side_bets import HIGHEST_PAY
from tables.core.money import parse_money
from tables.web.fields import plain_text

LARGEST_AMOUNT = 10**9
MOST_HOURS = 10_000
CURRENCY = regex.compile(r"(?:us)?\p{Sc}|usd|gbp|chf|dollars?|pounds?|fr\.?")
THOUSANDS = re.compile(r"(?<!\d)([1-9]\d{0,2})[.,](\d{3})(?![\d.,])")
ZERO = re.compile(r"0+(?:[.,]0*)?|[-–—x]|out|aus")
HOURS = re.compile(
    r"(?P<hours>\d{1,6}(?:[.,]\d{1,2})?|[.,]\d{1,2})(?::(?P<minutes>[0-5]\d))?"
    r" ?(?:h|hrs?|hours?|std\.?|stunden?)?"
)
TO_ONE = re.compile(r"\s*(?::|to|zu)\s*1(?!\d)")


class AmountField(forms.Field):
    """An amount of any currency as people type it, such as "$1,000", "7,50" or "2k"."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})

    def __init__(self, *, zero: bool = False, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)
        self.zero = zero

    def to_python(self, value: Any) -> float | None:
        if not (typed := plain_text(value).lower()):
            return None
        text = CURRENCY.sub("", typed).strip()
        if self.zero and ZERO.fullmatch(text):
            return 0
        # No amount has three decimals, so "1,000" and "1.000" are both a thousand.
        cents = parse_money(THOUSANDS.sub(r"\1\2", text.removesuffix("k")))
        number = cents * (1000 if text.endswith("k") else 1) / 100
        if number > LARGEST_AMOUNT:
            raise ValidationError(_("That amount is too large."))
        return number


class HoursField(forms.Field):
    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})

    def to_python(self, value: Any) -> float | None:
        if not (typed := plain_text(value).lower()):
            return None
        if match := HOURS.fullmatch(THOUSANDS.sub(r"\1\2", typed)):
            hours = float(match["hours"].replace(",", ".")) + int(match["minutes"] or 0) / 60
            if 0.1 <= hours <= MOST_HOURS:
                return hours
        raise ValidationError(_("Type from 0.1 to 10,000 hours, such as 4 or 2.5."))


class PaysField(forms.Field):
    """A pay table as it stands on the felt, such as "25:1, 12:1, 6:1" or "25-12-6"."""

    widget = forms.TextInput({"autocomplete": "off", "placeholder": "25 12 6"})

    def to_python(self, value: Any) -> tuple[float, ...]:
        text = re.sub(r"(?<=\d)[.,']000(?!\d)", "000", TO_ONE.sub(" ", plain_text(value).lower()))
        words = [word for word in re.split(r"[\s,;/|–-]+", text) if word]
        if not all(re.fullmatch(r"\d{1,6}(?:\.\d{1,2})?", word) for word in words):
            raise ValidationError(_("Type the payouts from the best hand down, as in 25 12 6."))
        if any(float(word) > HIGHEST_PAY for word in words):
            raise ValidationError(_("A payout is at most 100,000 to 1."))
        return tuple(map(float, words))
