"""What anyone at the table may see: no deck, and no hole card before the end."""

from typing import NamedTuple

from .cards import Card
from .hand import Hand, Outcome
from .moves import Move


class VisibleHand(NamedTuple):
    cards: tuple[Card | None, ...]  # None lies face down.
    value: int
    soft: bool
    blackjack: bool
    stake: int
    outcome: Outcome | None
    net: int | None
    active: bool

    @classmethod
    def of(cls, hand: Hand, *, active: bool = False, hide_hole: bool = False) -> "VisibleHand":
        face_down = (None,) * (len(hand.cards) - 1) if hide_hole else ()
        if face_down:
            hand = Hand(hand.cards[:1])
        return cls(
            (*hand.cards, *face_down),
            hand.value,
            hand.soft,
            hand.blackjack,
            hand.stake,
            hand.outcome,
            hand.net,
            active,
        )


class VisibleSeat(NamedTuple):
    hands: tuple[VisibleHand, ...]
    insurance: int
    insurance_net: int
    net: int | None


class VisibleState(NamedTuple):
    dealer: VisibleHand
    seats: tuple[VisibleSeat, ...]
    turn: int | None
    moves: frozenset[Move]
    finished: bool
