"""Players' names: how they are tidied, compared and checked."""

import unicodedata

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from tables.lookalikes import plain_letters, shape

MAX_LENGTH = 30

_PLAIN_PUNCTUATION = str.maketrans("’‘ʼ´`‐‑–—−", "'''''-----")
_ACCENTS = regex.compile("[\u0300-\u036f]")
_DIGITS = regex.compile("[0-9]+")
# Unicode does not split these into a letter and an accent.
_BASE_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "đ": "d", "ħ": "h", "ı": "i", "ł": "l", "ø": "o"}
)
_JOINERS = "\u200c\u200d"  # Persian, the Indic scripts and emoji are spelled with these.
_AS_EMOJI = "\ufe0f"  # Asks for the coloured form of the sign before it.
_INVISIBLE = regex.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u2069\u3164\ufe00-\ufe0e\ufeff\uffa0\U000e0100-\U000e01ef]"
    rf"|(?<!\p{{Emoji}}){_AS_EMOJI}|(?<=[0-9#*]){_AS_EMOJI}(?!\u20e3)"  # 20E3 makes a keycap.
)
# The flags of England, Scotland and Wales are spelled with otherwise invisible letters.
_REGIONAL_FLAG = regex.compile("🏴[\U000e0061-\U000e007a]{5}\U000e007f")
# Deleted players are stored as #7. The last three are symbols that show nothing.
_FORBIDDEN = regex.compile(
    rf"[^\p{{L}}\p{{M}}\p{{N}}\p{{P}}\p{{S}} {_JOINERS}]|[#\u2800\ufffc\U0001d159]"
)
_READABLE = regex.compile(r"[\p{L}\p{N}\p{Extended_Pictographic}\p{Regional_Indicator}]")


def tidy_name(name: str) -> str:
    for _pass in range(2):  # Normalising can leave more to tidy.
        name = unicodedata.normalize("NFKC", _INVISIBLE.sub("", name).translate(_PLAIN_PUNCTUATION))
    return " ".join(name.split())


def name_key(name: str) -> str:
    """Equal for names that differ only in case. SQLite could compare just ASCII that way."""
    key = tidy_name(name.replace(_AS_EMOJI, "")).casefold()
    return unicodedata.normalize("NFKC", _visible(key.replace("ı", "i").replace("i\u0307", "i")))


def name_shape(name: str) -> str:
    """Equal for names that look the same, such as "Ida" and "lda"."""
    return shape(_visible(tidy_name(name)))


def name_order(name: str) -> str:
    """The sort key for lists of names. It ignores case and accents, and reads digits as numbers.

    `Player.name_order` stores it, because each database would sort the names in its own way.

    >>> sorted(["Zoe", "bo 10", "Ärne", "Bo 2", "Łucja", "Arne"], key=name_order)
    ['Arne', 'Ärne', 'Bo 2', 'bo 10', 'Łucja', 'Zoe']
    """
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold()))
    padded = _DIGITS.sub(lambda digits: digits[0].zfill(MAX_LENGTH), letters)
    return f"{padded.translate(_BASE_LETTERS)}  {name}"  # The name itself settles a tie.


def imitated_key(name: str) -> str:
    """The key of the name that this one passes for: "anna" for "ANNA" with a Cyrillic А."""
    return name_key(plain_letters(tidy_name(name)))


def validate_name(name: str) -> None:
    if found := _FORBIDDEN.search(_REGIONAL_FLAG.sub("", name)):
        raise ValidationError(
            _("A name cannot contain “%(char)s”."),
            params={"char": "#" if found[0] == "#" else f"U+{ord(found[0]):04X}"},
        )
    if not _READABLE.search(name):
        raise ValidationError(_("A name needs at least one letter, digit or emoji."))
    if _passes_for(name, "Bank"):
        raise ValidationError(_("“Bank” is taken: that is who you play against."))
    if _passes_for(name, "Deleted player") or _passes_for(name, "Gelöschter Spieler"):
        raise ValidationError(_("That name is what deleted accounts are shown as."))


def _passes_for(name: str, reserved: str) -> bool:
    shapes = {name_shape(form) for form in (reserved, reserved.upper(), reserved.lower())}
    return name_shape(name) in shapes or name_key(reserved) in (name_key(name), imitated_key(name))


def _visible(name: str) -> str:
    return " ".join(regex.sub(f"[{_JOINERS}{_AS_EMOJI}]", "", name).split())
