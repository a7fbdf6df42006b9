"""Characters that look the same, by Unicode's list of confusables (UTS #39).

Only single characters are compared. The list also pairs "m" with "rn", but Amie is not Arnie.
"""

import unicodedata
from functools import cache

from confusable_homoglyphs.utils import load


def shape(text: str) -> str:
    """Each character as the first of those that look like it.

    >>> shape("Ida"), shape("lda")
    ('1da', '1da')
    """
    return "".join(_group(char)[0] for char in unicodedata.normalize("NFD", text))


def plain_letters(text: str) -> str:
    """Like `shape`, but a capital stays a capital and a digit a digit, so case can be folded."""
    return "".join(
        next(c for c in _group(char) if unicodedata.category(c) == unicodedata.category(char))
        for char in unicodedata.normalize("NFD", text)
    )


def _group(char: str) -> list[str]:
    return _groups().get(char, [char])


@cache
def _groups() -> dict[str, list[str]]:
    """For each character, all that look like it, in Unicode's order: ASCII comes first."""
    entries = [
        [text, *(other["c"] for other in others)]
        for text, others in load("confusables.json").items()
    ]
    groups: dict[str, list[str]] = {}
    # One member's entry lists the whole group, and the others list only that member.
    for entry in sorted(entries, key=len):
        texts = {text.strip("\u200e") for text in entry}  # It wraps right-to-left letters in this.
        group = sorted(text for text in texts if len(text) == 1)
        groups |= dict.fromkeys(group, group)
    return groups
