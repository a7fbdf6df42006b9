"""Form fields that read amounts, names, numbers and counts as people type them."""

import re
import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from tables import names
from tables.core.money import format_number, parse_money

# "1000", or groups of three with one kind of separator. Then perhaps zero decimals, and a unit.
WHOLE_NUMBER = re.compile(
    r"\+?(?P<digits>\d{1,12}|[1-9]\d{0,2}(?P<group>[.,'’ ])\d{3}(?:(?P=group)\d{3}){0,2})"
    r"(?:[.,](?:0{0,2}|[-–]))?(?: ?(?:chips?|rounds?|runden?))?",
    re.IGNORECASE,
)
DASHES = str.maketrans("−–—‐", "----")
COUNT = re.compile(r"(?P<sign>[-+±]?)\s*(?P<digits>\d{1,3}(?:[.,]\d{0,20})?|[.,]\d{1,20})")


class WholeNumberField(forms.IntegerField):
    """A whole number as people type it: "1,000", "1.000" and "1 000" are all a thousand."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})

    def to_python(self, value: Any) -> int | None:
        visible = (char for char in value or "" if unicodedata.category(char) != "Cf")
        typed = "".join(visible)
        if not any(char.isdigit() and not char.isdecimal() for char in typed):  # 5² is not 52.
            typed = unicodedata.normalize("NFKC", typed)
        typed = " ".join(typed.split())
        if not typed:
            return None
        if match := WHOLE_NUMBER.fullmatch(typed):
            return int(re.sub(r"\D", "", match["digits"]))
        raise forms.ValidationError(self.error_messages["invalid"])


class MoneyField(forms.Field):
    """Euros as people type them, cleaned to whole cents."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})

    def to_python(self, value: Any) -> int:
        return parse_money(str(value or ""))

    def prepare_value(self, value: Any) -> Any:
        return format_number(value, short=True, grouped=False) if isinstance(value, int) else value


class NameField(forms.CharField):
    default_validators = [names.validate_name]
    default_error_messages = {
        "required": _("Type a name to play."),
        "max_length": _("A name has at most %(limit_value)d characters; this has %(show_value)d."),
    }

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=names.MAX_LENGTH, **kwargs)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"autocomplete": "nickname"}  # No maxlength: it would cut a name without a word.

    def to_python(self, value: Any) -> str:
        return names.tidy_name(value or "")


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
