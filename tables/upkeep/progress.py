import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from django.core.management.base import OutputWrapper

T = TypeVar("T")
SECONDS_BETWEEN_LINES = 2


class ProgressBar:
    """Says how far a long job has come, in plain lines that suit a log too."""

    def __init__(self, out: OutputWrapper | None) -> None:
        self.out = out
        self.last = time.monotonic()

    def say(self, line: str) -> None:
        if self.out:
            self.out.write(line)
            self.out.flush()

    def over(self, items: Iterable[T], what: str, total: int) -> Iterator[T]:
        for done, item in enumerate(items):
            if time.monotonic() - self.last >= SECONDS_BETWEEN_LINES:
                self.last = time.monotonic()
                self.say(f"{what}: {done:,} of {total:,}")
            yield item
