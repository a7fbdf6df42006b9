from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tables.records.check import Mismatch, check_round
from tables.records.matches import Matches
from tables.records.read import MAX_BYTES, Unreadable, read_rounds
from tables.records.shoes import Shoes


class Command(BaseCommand):
    help = "Check /history.json, or a round's or a match's record: seeds, cards, moves and payouts."
    requires_system_checks = []  # It runs with no data folder and no database.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with Path(file).open("rb") as source:  # It may be a pipe, which has no size to ask for.
                rounds = read_rounds(source.read(MAX_BYTES + 1))
        except MemoryError:
            raise CommandError(
                f"There is not enough memory to read {file}.", returncode=2
            ) from None
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.", returncode=2) from None
        except Unreadable as error:
            raise CommandError(f"{file}: {error}", returncode=2) from None
        failed = 0
        for number, mismatch in _mismatches(rounds):
            failed += 1
            record = rounds[number - 1]
            name = record.get("id") if isinstance(record, dict) else None
            line = f"Round {name} (number {number} in the file): {mismatch}"
            # A record is a stranger's text: keep its control codes off the terminal.
            self.stdout.write(line.encode("unicode_escape").decode())
        if failed:
            raise CommandError(f"{failed} of {len(rounds)} rounds failed the check.")
        count = "1 round" if len(rounds) == 1 else f"{len(rounds)} rounds"
        self.stdout.write(
            f"{count} verified: commitments, cards, moves and payouts all agree."
            if rounds
            else "The file holds no rounds, so there is nothing to verify."
        )
        # To compare with the one that the match's page showed before the start.
        for promised in sorted({each["match"]["commitment"] for each in rounds if "match" in each}):
            self.stdout.write(f"Dealt from the seed of the match with the commitment {promised}")


def _mismatches(rounds: list[Any]) -> Iterator[tuple[int, str]]:
    """Each round by itself, and then those of each shoe and each match against one another."""
    shoes, matches = Shoes(), Matches()
    for number, record in enumerate(rounds, 1):
        try:
            engine = check_round(record)
        except Mismatch as mismatch:
            yield number, str(mismatch)
        else:
            shoes.add(number, record, engine)
            matches.add(number, record, engine)
    yield from shoes.mismatches()
    yield from matches.mismatches()
