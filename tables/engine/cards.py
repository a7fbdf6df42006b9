"""Cards, and the seeded shuffle that every stored round depends on."""

import hashlib
import hmac
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

RANK_NAMES = {
    "A": "Ace",
    "2": "Two",
    "3": "Three",
    "4": "Four",
    "5": "Five",
    "6": "Six",
    "7": "Seven",
    "8": "Eight",
    "9": "Nine",
    "T": "Ten",
    "J": "Jack",
    "Q": "Queen",
    "K": "King",
}
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
VALUES = dict(zip(RANK_NAMES, (11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10), strict=True))
# The ranks of each pack, in the order of a new one, with their points.
PACKS = {
    "full": VALUES,
    "skat": {"A": 11, "7": 7, "8": 8, "9": 9, "T": 10, "J": 2, "Q": 3, "K": 4},
}


@dataclass(frozen=True, slots=True)
class Card:
    rank: str
    suit: str

    def __post_init__(self) -> None:
        if self.rank not in RANK_NAMES or self.suit not in SUIT_NAMES:
            raise ValueError(f"{self.code!r} is no card: ranks are A23456789TJQK, suits SHDC")

    @classmethod
    def from_code(cls, code: str) -> "Card":
        return cls(code[:1], code[1:])

    @property
    def code(self) -> str:
        return self.rank + self.suit

    @property
    def value(self) -> int:
        """The card's points in a full pack. An ace is 11 until a hand says otherwise."""
        return VALUES[self.rank]

    def __str__(self) -> str:
        return f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}"


NEW_PACKS = {
    pack: [Card(rank, suit) for suit in SUIT_NAMES for rank in ranks]
    for pack, ranks in PACKS.items()
}
NEW_DECK = NEW_PACKS["full"]


class DeckEmpty(IndexError):
    """A card was asked of a deck that has none left."""


class Deck:
    def __init__(self, cards: Iterable[Card]) -> None:
        self._cards = iter(cards)

    @classmethod
    def stacked(cls, codes: str) -> "Deck":
        """Deals just the given cards, such as "TS 9H 6D"."""
        return cls(from_codes(codes))

    @classmethod
    def seeded(
        cls,
        server_seed: str,
        client_seed: str,
        decks: int = 1,
        *,
        pack: str = "full",
        seen: Iterable[Card] = (),
    ) -> "Deck":
        """Draws from the cards that were not `seen` in earlier rounds, then from those."""
        left, discards = _take_out(NEW_PACKS[pack] * decks, seen)
        return cls(_shuffled(server_seed, client_seed, left, discards))

    def deal_card(self) -> Card:
        card = next(self._cards, None)
        if card is None:
            raise DeckEmpty("The deck has no cards left.")
        return card


def codes(cards: Iterable[Card]) -> str:
    """Cards as they are stored, such as "TS 9H"."""
    return " ".join(card.code for card in cards)


def from_codes(text: str) -> list[Card]:
    return [Card.from_code(code) for code in text.split()]


def commitment(server_seed: str) -> str:
    """What the table shows of the server seed before anyone bets."""
    return hashlib.sha256(server_seed.encode()).hexdigest()


def round_seed(match_seed: str, number: int) -> str:
    """The server seed of a duplicate match's round, counted from 1."""
    return hmac.new(match_seed.encode(), str(number).encode(), hashlib.sha256).hexdigest()


def join_seeds(client_seeds: Iterable[str]) -> str:
    """The one client seed of a round, from those of its seats in seat order."""
    return "\n".join(client_seeds)


def _take_out(cards: list[Card], seen: Iterable[Card]) -> tuple[list[Card], list[Card]]:
    """The cards left and the discards: the first copy of each seen card, both in their order."""
    wanted = Counter(seen)
    if not wanted:
        return cards, []
    left, discards = [], []
    for card in cards:
        if wanted[card]:
            wanted[card] -= 1
            discards.append(card)
        else:
            left.append(card)
    if extra := +wanted:
        raise ValueError(f"More cards were seen than the shoe holds: {codes(extra)}")
    return left, discards


def _shuffled(
    server_seed: str, client_seed: str, left: list[Card], discards: list[Card]
) -> Iterator[Card]:
    for number in range(len(left) + len(discards)):
        left = left or discards
        digest = hmac.digest(server_seed.encode(), f"{client_seed}:{number}".encode(), "sha256")
        yield left.pop(int.from_bytes(digest, "big") % len(left))
