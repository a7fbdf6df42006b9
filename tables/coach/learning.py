"""What a player knows of the chart, and which hand to ask next."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from random import Random
from typing import NamedTuple

from .spots import Spot, Worth

KNOWN_AFTER = 2  # Right answers in a row.
PAUSE = 3  # Other hands before one is asked again.
# A move that costs more than this share of the bet is so plainly bad that few choose it.
HIGHEST_LIKELY_COST = 0.15


class Level(StrEnum):
    KNOWN = "known"
    LEARNING = "learning"
    MISSED = "missed"
    NEW = "new"


class Memory(NamedTuple):
    """How a player has done in one spot."""

    streak: int  # Right answers since the last wrong one.
    mistake_cost: float = 0  # Of that wrong one, per unit bet. 0 if there has been none.

    @property
    def is_gap(self) -> bool:
        """Missed, and not yet known again."""
        return bool(self.mistake_cost) and self.streak < KNOWN_AFTER


Memories = Mapping[Spot, Memory]  # In the order of their last answers, the latest last.


def level_of(memory: Memory | None) -> Level:
    if memory is None:
        return Level.NEW
    if memory.streak == 0:
        return Level.MISSED
    return Level.KNOWN if memory.streak >= KNOWN_AFTER else Level.LEARNING


def with_known_elsewhere(own: Memories, streaks: Iterable[tuple[Spot, int]]) -> dict[Spot, Memory]:
    """Gives each spot its longest streak from any game. One missed here must be learned here."""
    borrowed: dict[Spot, Memory] = {}
    for spot, streak in streaks:
        memory = borrowed.get(spot) or own.get(spot)
        if not (memory and (memory.is_gap or memory.streak >= streak)):
            borrowed[spot] = Memory(streak)
    # This game's own spots stay last and in order, since the latest of them get a pause.
    merged = {spot: memory for spot, memory in borrowed.items() if spot not in own}
    return merged | {spot: borrowed.get(spot, memory) for spot, memory in own.items()}


def next_spot(spots: Mapping[Spot, Worth], memories: Memories, random: Random) -> Spot:
    """A missed spot that has had its pause; or else any, by what it is worth to learn."""
    latest = list(memories)[-PAUSE:]
    ready = [spot for spot in spots if spot not in latest] or list(spots)
    missed = [spot for spot in ready if level_of(memories.get(spot)) is Level.MISSED]
    choices = missed or ready
    weights = [_weight(spot, spots[spot], memories.get(spot)) for spot in choices]
    return random.choices(choices, weights)[0]


def _weight(spot: Spot, worth: Worth, memory: Memory | None) -> float:
    # The small addition gives even the rarest and cheapest spot its turn.
    at_stake = worth.frequency * min(worth.cost, HIGHEST_LIKELY_COST) + 1e-5
    return at_stake * _doubt(spot, memory)


def _doubt(spot: Spot, memory: Memory | None) -> float:
    """1 for a spot that has not come up yet. Each right answer in a row cuts it to a fifth."""
    doubt = 0.02 if is_obvious(spot) else 1
    if memory and memory.is_gap:
        doubt = 100
    return doubt * 0.2 ** min(memory.streak if memory else 0, 4)


def is_obvious(spot: Spot) -> bool:
    """Hands that hardly anyone gets wrong."""
    if spot.shape == "hard":
        return not 8 <= spot.total <= 17
    return spot.shape == "soft" and spot.total >= 20


def gaps(spots: Mapping[Spot, Worth], memories: Memories) -> dict[Spot, float]:
    """What each gap costs per unit bet, the costliest first.

    A missed spot counts as if its last mistake were made every time, and one that has been right
    once since as if it were made every other time.
    """
    costs = {
        spot: spots[spot].frequency * memory.mistake_cost * (1 - memory.streak / KNOWN_AFTER)
        for spot, memory in memories.items()
        if spot in spots and memory.is_gap
    }
    return dict(sorted(costs.items(), key=lambda item: -item[1]))
