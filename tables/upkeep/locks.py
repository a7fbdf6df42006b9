"""How processes that share the data keep out of each other's way.

Every lock here ends with its process, so a crash leaves nothing to clean up.
"""

import atexit
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection

from tables.core.database import on_postgresql

from . import UpkeepError

if sys.platform != "win32":
    import fcntl

MIGRATING = int.from_bytes(b"blackjak")  # The key of an advisory lock.
_until_exit = ExitStack()
atexit.register(_until_exit.close)


def connect_directly() -> Any:
    """To PostgreSQL, past the pool, which would keep trying and never say why it failed."""
    parameters = connection.get_connection_params()
    with connection.wrap_database_errors:
        return connection.Database.connect(**parameters, autocommit=True)  # type: ignore[attr-defined]


@contextmanager
def starting() -> Iterator[None]:
    """One process at a time, and none during a restore. It counts as running until it exits."""
    if on_postgresql():
        line = connect_directly()
        _until_exit.callback(line.close)  # Until its first request, a server has no other.
        with connection.wrap_database_errors:
            line.execute("SELECT pg_advisory_lock(%s)", [MIGRATING])
            try:
                yield
            finally:
                line.execute("SELECT pg_advisory_unlock(%s)", [MIGRATING])
    else:
        _until_exit.enter_context(_locked(settings.DATA_DIR, shared=True))
        with _locked(settings.DATA_DIR / "secret_key"):
            yield


@contextmanager
def alone() -> Iterator[None]:
    """Refuse while a server runs, and make one that starts meanwhile wait."""
    with ExitStack() as stack:
        if on_postgresql():
            stack.enter_context(connection.wrap_database_errors)
            line = stack.enter_context(closing(connect_directly()))
            line.execute("SELECT pg_advisory_lock(%s)", [MIGRATING])
            if _others_stay_connected(line):
                raise UpkeepError(
                    "A server or another program is connected to the database. Stop it first."
                )
        else:
            try:
                stack.enter_context(_locked(settings.DATA_DIR, wait=False))
            except BlockingIOError:
                raise UpkeepError(
                    f"A server is running on {settings.DATA_DIR}. Stop it first."
                ) from None
        yield


def _others_stay_connected(line: Any) -> bool:
    """PostgreSQL lists a connection for a moment after its program has ended."""
    for _ in range(20):
        (others,) = line.execute(
            "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
            " AND pid <> pg_backend_pid() AND usesysid IS NOT NULL"
            " AND coalesce(backend_type, 'client backend') = 'client backend'"
        ).fetchone()
        if not others:
            return False
        time.sleep(0.1)
    return True


@contextmanager
def _locked(path: Path, *, shared: bool = False, wait: bool = True) -> Iterator[None]:
    with ExitStack() as stack:
        if sys.platform != "win32":
            descriptor = os.open(path, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            mode = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
            try:
                fcntl.flock(descriptor, mode if wait else mode | fcntl.LOCK_NB)
            except BlockingIOError:
                raise
            except OSError:  # Some network file systems have no such locks.
                pass
        yield
