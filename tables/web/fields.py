"""Form fields that read amounts, names, numbers, counts and codes as people type them."""

import re
import unicodedata
from collections.abc import Collection
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from tables import names
from tables.core.money import format_number, parse_money
from tables.models.codes import CODE_LETTERS
from tables.models.groups import TITLE_LENGTH

# "1000", or groups of three with one kind of separator. Then perhaps zero decimals, and a unit.
WHOLE_NUMBER = re.compile(
    r"\+?(?P<digits>\d{1,12}|[1-9]\d{0,2}(?P<group>[.,'’ ])\d{3}(?:(?P=group)\d{3}){0,2})"
    r"(?:[.,](?:0{0,2}|[-–]))?(?: ?(?:chips?|rounds?|runden?))?",
    re.IGNORECASE,
)
DASHES = str.maketrans("−–—‐", "----")
COUNT = re.compile(r"(?P<sign>[-+±]?)\s*(?P<digits>\d{1,3}(?:[.,]\d{0,20})?|[.,]\d{1,20})")


def plain_text(value: Any) -> str:
    """Typed text with plain digits and single spaces, and without invisible marks."""
    text = "".join(char for char in str(value or "") if unicodedata.category(char) != "Cf")
    if not any(char.isdigit() and not char.isdecimal() for char in text):  # 5² is not 52.
        text = unicodedata.normalize("NFKC", text)
    return " ".join(text.split())


class WholeNumberField(forms.IntegerField):
    """A whole number as people type it: "1,000", "1.000" and "1 000" are all a thousand."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})

    def to_python(self, value: Any) -> int | None:
        if not (typed := plain_text(value)):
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


class TitleField(forms.CharField):
    """The name of a group or of a match."""

    default_error_messages = {
        "required": _("Type a name."),
        "max_length": NameField.default_error_messages["max_length"],
    }

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=TITLE_LENGTH, **kwargs)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"autocomplete": "off"}

    def to_python(self, value: Any) -> str:
        return names.tidy_name(value or "")


class CodeField(forms.CharField):
    """A code, or a link in its place. `letters_of` reads the code."""

    widget = forms.TextInput(
        {
            "autofocus": True,
            "autocomplete": "off",
            "autocapitalize": "characters",
            "spellcheck": "false",
        }
    )

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=500, **kwargs)

    def to_python(self, value: Any) -> str:
        return unicodedata.normalize("NFKC", value or "").strip().upper()


def letters_of(typed: str, lengths: Collection[int], wrong_length: str) -> str:
    """A `CodeField`'s bare letters. Raises `ValidationError` if they cannot be a code."""
    code = "".join(char for char in typed if unicodedata.category(char)[0] in "LN")
    code = code.replace("ー", "")  # A Japanese keyboard's dash counts as a letter.
    if len(code) not in lengths:
        raise ValidationError(wrong_length)
    for char in code:
        if char not in CODE_LETTERS:
            raise ValidationError(
                _("No code has “%(char)s” in it. Look at it again."), params={"char": char}
            )
    return code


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
