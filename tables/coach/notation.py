"""Cards as people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from tables.engine import Card
from tables.engine.cards import RANK_NAMES

MOST_CARDS = 8 * 52
MOST_CHARACTERS = 3000

# After a rank, D means diamonds. Only after the German B or D is it a second card, the Dame.
_CARD = re.compile(r"(10|11|[2-9ATJQKBD])([SHC♠♥♦♣]|(?<![BD])D|)")
_COUNTED = re.compile(r"([0-9]{1,3})×(.+)")
_TIMES = re.compile(r"(?<=[0-9]) ?[X×*] ?")
# Phones put U+FE0F after a suit's symbol.
_WORD = re.compile(r"[^\s,;.|+/&\-‐‑–—−\"'„“”‘’()\[\]\ufe0f\u200b\ufeff]+")
_RANKS = {"10": "T", "11": "A", "B": "J", "D": "Q"}
_SUITS = dict(zip("SHDC♠♥♦♣", "SHDC" * 2, strict=True))
_GERMAN = "ASS ZWEI DREI VIER FÜNF SECHS SIEBEN ACHT NEUN ZEHN BUBE DAME KÖNIG"
_NAMES = {name.upper(): rank for rank, name in RANK_NAMES.items()}
_NAMES |= dict(zip(_GERMAN.split(), RANK_NAMES, strict=True)) | {"KOENIG": "K", "FUENF": "5"}
_SKIPPED = {"AND", "OF", "SPADES", "HEARTS", "DIAMONDS", "CLUBS"}
_SKIPPED |= {"UND", "VON", "PIK", "HERZ", "KARO", "KREUZ"}


class NoCard(ValueError):
    def __init__(self, word: str) -> None:
        super().__init__(
            f"{word!r} is no card. Use A or 11, 2 to 9, 10 or T, J or B, Q or D, and K."
        )
        self.word = word


class TooManyCards(ValueError):
    def __init__(self) -> None:
        super().__init__(f"Give at most {MOST_CARDS} cards, in {MOST_CHARACTERS} characters.")


def parse_cards(typed: str) -> list[Card]:
    """Read "T 6", "10-6", "a7" or "B D". A suit may follow a rank, and does not change the odds.

    >>> spell_out(parse_cards("3x5, King of hearts"))
    'Five, Five, Five, King'
    """
    if len(typed) > MOST_CHARACTERS:
        raise TooManyCards
    cards = []
    text = _TIMES.sub("×", unicodedata.normalize("NFKC", typed).upper())
    for word in _WORD.findall(text):
        counted = _COUNTED.fullmatch(word)
        if counted and len(card := _read_word(counted[2])) == 1:
            cards += card * int(counted[1])
        elif word not in _SKIPPED:
            cards += _read_word(word)
        if len(cards) > MOST_CARDS:
            raise TooManyCards
    return cards


def _read_word(word: str) -> list[Card]:
    word = _NAMES.get(word, word)
    if _CARD.sub("", word):
        raise NoCard(word)
    return [
        Card(_RANKS.get(rank, rank), _SUITS.get(suit, "S")) for rank, suit in _CARD.findall(word)
    ]


def spell_out(cards: list[Card]) -> str:
    return ", ".join(RANK_NAMES[card.rank] for card in cards) or "no card"


def count_by_rank(cards: Iterable[Card]) -> dict[str, int]:
    """From the ace to the king, without the ranks that are missing."""
    counts = Counter(card.rank for card in cards)
    return {rank: counts[rank] for rank in RANK_NAMES if rank in counts}
