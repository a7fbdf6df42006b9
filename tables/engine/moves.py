"""The moves, and the entries of a game's log."""

from enum import StrEnum
from typing import NamedTuple

from .cards import Card


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"

    @property
    def needs_stake(self) -> bool:
        return self in (Move.DOUBLE, Move.SPLIT, Move.INSURE)

    def cost(self, bet: int) -> int:
        """The further stake, in cents, that this move asks of a seat with this bet."""
        if self is Move.INSURE:
            return bet // 2
        return bet if self.needs_stake else 0


class IllegalMove(ValueError):
    """The move is not open now. The game is as it was."""


class Dealt(NamedTuple):
    seat: int | None  # None is the dealer.
    hand: int
    card: Card


class Played(NamedTuple):
    seat: int
    hand: int
    move: Move
    cards: tuple[Card, ...]  # The hand and the legal moves as the player saw them.
    options: frozenset[Move]
