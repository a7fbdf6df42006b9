"""A fault's figures would show cards, bets or chips, which an open duplicate match keeps secret."""

from collections.abc import Iterable, Iterator


def withhold(where: str, faults: Iterable[str]) -> Iterator[str]:
    """One line in place of them all."""
    if any(faults):
        yield f"{where}: it has a fault, which the audit spells out once its match has ended"
