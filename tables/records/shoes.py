"""Checking that the rounds of a file which name the same shoe were dealt from one shoe."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from tables.engine import Game, Rules
from tables.engine.cards import codes
from tables.engine.shoe import cards_shown


class _Round(NamedTuple):
    number: int  # In the file.
    commitment: str
    rules: Rules
    before: str  # The shoe's cards that had been dealt, as codes.
    after: str


class Shoes:
    """The rounds may come in any order, more than once, and with gaps."""

    def __init__(self) -> None:
        self._rounds: dict[str, list[_Round]] = defaultdict(list)

    def add(self, number: int, record: dict[str, Any], engine: Game) -> None:
        """Takes a record that `check_round` has passed, and its replay."""
        if engine.rules.has_shoe:
            before = " ".join(record["seen"])
            after = f"{before} {codes(cards_shown(engine))}".lstrip()
            round_ = _Round(number, record["commitment"], engine.rules, before, after)
            self._rounds[record["shoe"]].append(round_)

    def mismatches(self) -> Iterator[tuple[int, str]]:
        """The number of each round that does not follow from the one before it, and why."""
        for rounds in self._rounds.values():
            for earlier, later in pairwise(sorted(rounds, key=lambda each: len(each.before))):
                if earlier._replace(number=later.number) == later:
                    continue  # The same round, perhaps from another seat.
                other = f"number {earlier.number} in the file, from the same shoe"
                if later.rules != earlier.rules:
                    yield later.number, f"its rules are not those of {other}"
                elif not later.before.startswith(earlier.after):
                    yield later.number, f"`seen` does not begin with the cards up to {other}"
