"""What the API takes and gives. The descriptions appear in openapi.json."""

from typing import Any, Literal
from uuid import UUID

from ninja import Schema
from pydantic import Field

from tables.engine import Move


class Problem(Schema):
    code: str = Field(description="Stays the same, for programs", examples=["stale"])
    message: str = Field(description="A sentence for people")


class Me(Schema):
    name: str
    owner: str
    balance: int = Field(description="In cents, like all money here. A chip is 100.")


class NewSeat(Schema):
    game: str = Field("", max_length=100, description="A game's address, such as casino")
    match: str = Field("", max_length=500, description="Or else a match's code")


class NewBet(Schema):
    round: UUID
    amount: int = Field(strict=True, ge=0, le=10**12)
    client_seed: str = Field("", max_length=64, description="Any text to mix into the shuffle")


class NewMove(Schema):
    round: UUID
    step: int
    move: Move


class SeatView(Schema):
    """What a person in this seat sees. Cards are codes, such as TS for the ten of spades."""

    rules: dict[str, Any]
    min_bet: int
    max_bet: int
    balance: int
    cards: list[str] = Field(description="The hand to play, on your turn")
    total: int
    soft: bool
    upcard: str | None
    moves: list[Move] = Field(description="The legal moves that the balance allows")
    seen: list[str] = Field(description="Every other card shown since the last shuffle")


class LastRound(Schema):
    net: int
    hands: list[list[str]]
    dealer: list[str]


class Seat(Schema):
    id: UUID
    state: Literal["betting", "playing", "waiting", "game-over"] = Field(
        description="Yours to bet; yours to move; others' turn or not started; broke or finished"
    )
    version: str = Field(description="Changes whenever the table does")
    round: UUID | None = Field(None, description="The open round. Null before a match's start.")
    step: int = 0
    rounds_done: int = 0
    commitment: str = Field("", description="The hash of the round's server seed, or the match's")
    view: SeatView
    last_round: LastRound | None = Field(None, description="While the next one is not yet dealt")
