"""How many connections a worker takes. Further ones wait, and Granian would not say why."""

import logging
import os
import sys
import time
from pathlib import Path

MAX_CONNECTIONS = 10_000
OTHER_FILES = 200  # The database, static files and the like.
OPEN_FILES = Path("/dev/fd")

logger = logging.getLogger("blackjack.connections")


def raise_open_file_limit() -> int:
    """Each connection is an open file. Returns how many connections there is now room for."""
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource  # Windows has neither this module nor the limit.

    wanted = MAX_CONNECTIONS + OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return max(allowed - OTHER_FILES, allowed // 2)


def warn_when_full(limit: int) -> None:
    """Runs in a thread. It counts open files, since an idle connection never reaches our code."""
    advice = "start more --workers" if limit == MAX_CONNECTIONS else "raise `ulimit -Hn`"
    while OPEN_FILES.is_dir():
        if len(os.listdir(OPEN_FILES)) >= limit:  # noqa: PTH208 (Thousands of Paths are slow.)
            logger.warning(
                "A worker is at its limit of %d connections, so new ones wait. For more, %s.",
                limit,
                advice,
            )
        time.sleep(2)
