"""What the calculator is asked, and what each key of its keypad does to that."""

from dataclasses import dataclass, replace
from typing import Literal

from tables.engine import Card

from .notation import MOST_CARDS

Place = Literal["hand", "upcard", "seen"]
PLACES: tuple[Place, ...] = ("hand", "upcard", "seen")


@dataclass(frozen=True)
class Question:
    """Each place is a string of ranks, in the order of entry. Suits do not change the odds.

    >>> Question().add("T").add("6").add("9").add("5")
    Question(hand='T6', upcard='9', seen='5', chosen=None)
    """

    hand: str = ""
    upcard: str = ""
    seen: str = ""
    chosen: Place | None = None

    @property
    def place(self) -> Place:
        """Where the next card goes: the chosen place, or else the first that lacks a card."""
        if self.chosen:
            return self.chosen
        return "hand" if len(self.hand) < 2 else "seen" if self.upcard else "upcard"

    def ranks(self, place: Place) -> str:
        return {"hand": self.hand, "upcard": self.upcard, "seen": self.seen}[place]

    def cards(self, place: Place) -> list[Card]:
        """In changing suits, so that a pair does not look like one card twice."""
        first = PLACES.index(place) * 2
        return [Card(rank, "SHCD"[n % 4]) for n, rank in enumerate(self.ranks(place), first)]

    def choose(self, place: Place) -> "Question":
        return replace(self, chosen=place)

    def add(self, rank: str) -> "Question":
        if self.place == "upcard":
            return replace(self, upcard=rank, chosen=None)
        return self._with(self.place, (self.ranks(self.place) + rank)[:MOST_CARDS])

    def remove(self, place: Place, rank: str) -> "Question":
        """The last card of that rank. The next card takes its place."""
        before, _rank, after = self.ranks(place).rpartition(rank)
        return self._with(place, before + after)._go_to(place)

    def undo(self) -> "Question":
        """Takes back the last card here or, if there is none, that of the place before."""
        for place in reversed(PLACES[: PLACES.index(self.place) + 1]):
            if ranks := self.ranks(place):
                return self.remove(place, ranks[-1])
        return self

    def _with(self, place: Place, ranks: str) -> "Question":
        places = {each: self.ranks(each) for each in PLACES} | {place: ranks}
        return Question(places["hand"], places["upcard"], places["seen"], self.chosen)

    def _go_to(self, place: Place) -> "Question":
        unchosen = replace(self, chosen=None)
        return unchosen if unchosen.place == place else self.choose(place)
