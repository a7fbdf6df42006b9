"""An amount of money as a stack of chips."""

from functools import lru_cache
from typing import NamedTuple

# In cents, each with the name that seats.css gives its colour.
DENOMINATIONS = {
    50_000: "500",
    10_000: "100",
    2500: "25",
    1000: "10",
    500: "5",
    100: "1",
    50: "half",
}
PLAQUE = 100_000


class StackedChip(NamedTuple):
    cents: int
    name: str


@lru_cache(maxsize=256)
def chip_stack(cents: int) -> tuple[StackedChip, ...]:
    """The chips for an amount, from the bottom up.

    One plaque holds all the thousands, and one coin the odd cents.
    """
    rest = cents % PLAQUE
    stack = [StackedChip(cents - rest, "plaque")] if cents >= PLAQUE else []
    for value, name in DENOMINATIONS.items():
        count, rest = divmod(rest, value)
        stack += [StackedChip(value, name)] * count
    if rest:
        stack.append(StackedChip(rest, "coin"))
    return tuple(stack)
