"""Suggesting a bet for each true count that fits a bankroll and a table's limits."""

from collections.abc import Iterator, Mapping
from itertools import product
from math import floor
from typing import NamedTuple

from .planning import CountRow, outlook_from

ACCEPTED_RUIN = 0.05
TOP_BETS = (2, 3, 4, 6, 8, 10, 12)  # In lowest bets. A casino soon notices a wider spread.
TOP_COUNTS = (3, 4, 5, 6)  # At which the top bet is reached.
ENTRY_COUNTS = (0, 1, 2, 3)  # From which a flat bettor who sits out joins in.


class Suggestion(NamedTuple):
    bets: dict[int, float]
    mean: float
    bankroll: float  # That it needs for `ACCEPTED_RUIN`.
    fits: bool  # If not, this is the winning spread that needs the smallest bankroll.


def suggest(
    rows: Mapping[int, CountRow], bankroll: float, least: float, most: float, *, sitting_out: bool
) -> Suggestion | None:
    """The spread that earns most within the bankroll, or None if none beats the game.

    Its bets are multiples of the table's minimum.
    """
    winning = []
    for units in _shapes(sitting_out):
        plan, top = outlook_from(rows, units), max(units.values())
        if plan.mean > 0 and top * least <= most:
            needed = plan.bankroll_for(ACCEPTED_RUIN)
            affordable = floor(min(bankroll / needed, most / top) / least)
            unit = least * max(affordable, 1)
            bets = {count: unit * each for count, each in units.items()}
            winning.append(Suggestion(bets, unit * plan.mean, unit * needed, fits=affordable > 0))
    if fitting := [each for each in winning if each.fits]:
        return max(fitting, key=lambda each: each.mean)
    return min(winning, key=lambda each: each.bankroll, default=None)


def _shapes(sitting_out: bool) -> Iterator[dict[int, int]]:
    """Ramps in lowest bets. One that sits out begins at 0, or is flat from a higher count."""
    for top, top_count in product(TOP_BETS, TOP_COUNTS):
        ramp = {count: _ramp(count, top, top_count) for count in range(top_count + 1)}
        yield {-1: 0} | ramp if sitting_out else ramp
    if sitting_out:
        yield from ({first - 1: 0, first: 1} for first in ENTRY_COUNTS)


def _ramp(count: int, top: int, top_count: int) -> int:
    """The bet rises in step with the count from +1, where the edge begins."""
    return max(1, round(top * (count - 0.5) / (top_count - 0.5)))
