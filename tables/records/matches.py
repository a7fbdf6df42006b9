"""Checking that a duplicate match's rounds come from its seed, and were the same for everyone."""

from collections.abc import Iterator
from typing import Any

from tables.engine import Game
from tables.engine.cards import commitment, round_seed


def problem(record: dict[str, Any]) -> str | None:
    """What is wrong with the record's `match`, if anything."""
    match = record["match"]
    if not isinstance(match, dict):
        return "`match` is not an object with `commitment`, `seed` and `round`"
    for field in ("commitment", "seed"):
        if not (isinstance(match.get(field), str) and match[field].isascii()):
            return f"`match.{field}` is missing, or is not hex digits in quotes"
    number = match.get("round")
    if type(number) is not int or number < 1:  # True is an int, too.
        return "`match.round` is missing, or is not a whole number from 1 up"
    if commitment(match["seed"]) != match["commitment"]:
        return "the match's seed does not match the match's commitment"
    if round_seed(match["seed"], number) != record["server_seed"]:
        return f"the server seed is not the one that the match's seed gives for round {number}"
    if len(record["seats"]) != 1:
        return "a round of a duplicate match has one seat"
    if record.get("seen"):
        return "a round of a duplicate match starts from a full shoe, but `seen` is not empty"
    return None


class Matches:
    """The rounds of a file which name the same match. They may be those of several players."""

    def __init__(self) -> None:
        self._first: dict[str, tuple[int, dict[str, object]]] = {}
        self._found: list[tuple[int, str]] = []

    def add(self, number: int, record: dict[str, Any], engine: Game) -> None:
        """Takes a record that `check_round` has passed, and its replay."""
        if "match" not in record:
            return
        shared = {"rules": engine.rules, "client seed": record["seats"][0]["client_seed"]}
        first, expected = self._first.setdefault(record["match"]["commitment"], (number, shared))
        if different := [name for name in shared if shared[name] != expected[name]]:
            other = f"number {first} in the file, from the same match"
            self._found.append((number, f"it differs in its {different[0]} from {other}"))

    def mismatches(self) -> Iterator[tuple[int, str]]:
        """The number of each round that differs from the first of its match, and how."""
        return iter(self._found)
