"""Suggesting a bet for each true count that fits a bankroll and a table's limits."""

from collections.abc import Iterator, Mapping
from math import floor
from typing import NamedTuple

from .planning import CountRow, outlook_from

ACCEPTED_RUIN = 0.05
TOP_BETS = (2, 3, 4, 6, 8, 10, 12)  # In lowest bets. A casino soon notices a wider spread.
TOP_COUNTS = (3, 4, 5, 6)  # At which the top bet is reached.


class Suggestion(NamedTuple):
    bets: dict[int, float]
    mean: float
    bankroll: float  # That it needs for `ACCEPTED_RUIN`.
    fits: bool  # If not, this is the winning spread that needs the smallest bankroll.


def suggest(
    rows: Mapping[int, CountRow], bankroll: float, least: float, most: float
) -> Suggestion | None:
    """The spread that earns most within the bankroll, or None if none beats the game.

    Its bets are multiples of the table's minimum. It sits out negative counts only if it has to.
    """
    winning = [
        sorted(_winning(rows, bankroll, least, most, sitting_out), key=lambda each: -each.mean)
        for sitting_out in (False, True)
    ]
    everything = [*winning[0], *winning[1]]
    smallest = min(everything, key=lambda each: each.bankroll, default=None)
    return next((each for each in everything if each.fits), smallest)


def _winning(
    rows: Mapping[int, CountRow], bankroll: float, least: float, most: float, sitting_out: bool
) -> Iterator[Suggestion]:
    for top in (1, *TOP_BETS) if sitting_out else TOP_BETS:
        for top_count in TOP_COUNTS:
            units = {-1: 0} if sitting_out else {}
            units |= {count: _ramp(count, top, top_count) for count in range(top_count + 1)}
            plan = outlook_from(rows, units)
            if plan.mean > 0 and top * least <= most:
                needed = plan.bankroll_for(ACCEPTED_RUIN)
                affordable = floor(min(bankroll / needed, most / top) / least)
                unit = least * max(affordable, 1)
                bets = {count: unit * each for count, each in units.items()}
                yield Suggestion(bets, unit * plan.mean, unit * needed, fits=affordable > 0)


def _ramp(count: int, top: int, top_count: int) -> int:
    """The bet rises in step with the count from +1, where the edge begins."""
    return max(1, round(top * (count - 0.5) / (top_count - 0.5)))
