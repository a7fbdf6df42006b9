"""Hands as people type them."""

import re
import unicodedata

from tables.engine import Card

_CARD = re.compile(r"(10|[2-9ATJQK])([SHDC♠♥♦♣]?)")
_SUITS = dict(zip("SHDC♠♥♦♣", "SHDC" * 2, strict=True))


def parse_cards(typed: str) -> list[Card]:
    """Read "T 6", "10,6" or "a7". A suit may follow each rank, and does not change the odds."""
    cards = []
    for word in re.findall(r"[^\s,;+/]+", unicodedata.normalize("NFKC", typed).upper()):
        if _CARD.sub("", word):
            raise ValueError(f"{word!r} is no card. Use A, 2 to 9, 10 or T, J, Q and K.")
        cards += [
            Card(rank.replace("10", "T"), _SUITS.get(suit, "S"))
            for rank, suit in _CARD.findall(word)
        ]
    return cards
