import re
import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

DASHES = str.maketrans("−–—‐", "----")
COUNT = re.compile(r"(?P<sign>[-+±]?)\s*(?P<digits>\d{1,3}(?:[.,]\d{0,20})?|[.,]\d{1,20})")


class CountField(forms.Field):
    """A count as people type it, such as "+3", "−2" or, unless it must be whole, "1,5"."""

    def __init__(self, *, whole: bool) -> None:
        super().__init__()
        self.whole = whole

    def to_python(self, value: Any) -> float:
        typed = unicodedata.normalize("NFKC", value or "").translate(DASHES).strip()
        if match := COUNT.fullmatch(typed):
            number = float(match["digits"].replace(",", ".")) * (-1 if match["sign"] == "-" else 1)
            if not self.whole:
                return round(number, 2)
            if number.is_integer():
                return int(number)
        if self.whole:
            raise ValidationError(_("Type a whole number, such as +3, 0 or −2."))
        raise ValidationError(_("Type a number, such as +3, 1.5 or −2."))
