import re
import unicodedata
from typing import Any

from django import forms

# "1000", or groups of three with one kind of separator. Then perhaps zero decimals, and a unit.
WHOLE_NUMBER = re.compile(
    r"\+?(?P<digits>\d{1,12}|[1-9]\d{0,2}(?P<group>[.,'’ ])\d{3}(?:(?P=group)\d{3}){0,2})"
    r"(?:[.,](?:0{0,2}|[-–]))?(?: ?(?:chips?|rounds?|runden?))?",
    re.IGNORECASE,
)


class WholeNumberField(forms.IntegerField):
    """It has no fractions, so "1,000", "1.000" and "1 000" are all a thousand."""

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
