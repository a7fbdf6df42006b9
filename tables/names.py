"""Players' names: how they are tidied, compared and checked."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_LENGTH = 30

_LOOKALIKES = str.maketrans("’‘ʼ´`‐‑–—−", "'''''-----")
_JOINERS = "\u200c\u200d"  # Persian and the Indic scripts spell with these.
_PUNCTUATION = " '-.·・"
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u2069\u3164\ufe00-\ufe0f\ufeff\uffa0\U000e0100-\U000e01ef]"
)


def tidy_name(name: str) -> str:
    name = unicodedata.normalize("NFKC", _INVISIBLE.sub("", name).translate(_LOOKALIKES))
    return " ".join(name.translate(_LOOKALIKES).split())  # Normalising can make new lookalikes.


def name_key(name: str) -> str:
    """Equal for names that differ only in case. SQLite could compare just ASCII that way."""
    key = tidy_name(name).casefold().replace("ı", "i").replace("i\u0307", "i")
    return unicodedata.normalize("NFKC", " ".join(re.sub(f"[{_JOINERS}]", "", key).split()))


def validate_name(name: str) -> None:
    for char in name:
        if unicodedata.category(char)[0] not in "LMN" and char not in _PUNCTUATION + _JOINERS:
            raise ValidationError(
                _("A name cannot contain “%(char)s”. Use letters, digits, spaces and ' . -"),
                params={"char": char if char.isprintable() else f"U+{ord(char):04X}"},
            )
    if not any(char.isalnum() for char in name):
        raise ValidationError(_("A name needs at least one letter or digit."))
    if name_key(name) == "bank":
        raise ValidationError(_("“Bank” is taken: that is who you play against."))
    if name_key(name) in ("deleted player", "gelöschter spieler"):
        raise ValidationError(_("That name is what deleted accounts are shown as."))
