"""Hands as people type them."""

import re
import unicodedata

from tables.engine import Card
from tables.engine.cards import RANK_NAMES

# After a rank, D means diamonds. Only after the German B or D is it a second card, the Dame.
_CARD = re.compile(r"(10|11|[2-9ATJQKBD])([SHC♠♥♦♣]|(?<![BD])D|)")
_RANKS = {"10": "T", "11": "A", "B": "J", "D": "Q"}
_SUITS = dict(zip("SHDC♠♥♦♣", "SHDC" * 2, strict=True))
_WORDS = {name.upper(): rank for rank, name in RANK_NAMES.items()}
_WORDS |= {"ASS": "A", "BUBE": "J", "DAME": "Q", "KÖNIG": "K"}


def parse_cards(typed: str) -> list[Card]:
    """Read "T 6", "10-6", "a7" or "B D". A suit may follow a rank, and does not change the odds."""
    cards = []
    text = unicodedata.normalize("NFKC", typed).upper()
    # Phones put U+FE0F after a suit's symbol.
    for word in re.findall(r"[^\s,;+/&\-‐–—−\ufe0f\u200b\ufeff]+", text):
        word = _WORDS.get(word, word)
        if _CARD.sub("", word):
            raise ValueError(
                f"{word!r} is no card. Use A or 11, 2 to 9, 10 or T, J or B, Q or D, and K."
            )
        cards += [
            Card(_RANKS.get(rank, rank), _SUITS.get(suit, "S"))
            for rank, suit in _CARD.findall(word)
        ]
    return cards


def spell_out(cards: list[Card]) -> str:
    return ", ".join(RANK_NAMES[card.rank] for card in cards) or "no card"
