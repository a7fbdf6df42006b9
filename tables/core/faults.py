"""Faults that go to the log while the site plays on."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from tables.coach.analysis import NotKnownYet

logger = logging.getLogger("blackjack.faults")  # It passes each message once a minute.


def log_broken_round(broken: Exception) -> None:
    logger.error(f"{broken}. If it is still open, an admin can void it under “Broken rounds”.")


@contextmanager
def coach_may_fail() -> Iterator[None]:
    """Logs an error in this block and goes on, so that the coach never holds up a payout."""
    try:
        yield
    except NotKnownYet:  # That is no fault, but the limit on analyses.
        raise
    except Exception:
        logger.exception("The coach failed, and the round went on without it.")
