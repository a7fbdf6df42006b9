"""Telling a database that is gone, locked, full or read-only from a fault of our own."""

from contextlib import suppress
from datetime import UTC, datetime

from django.db import Error, InterfaceError, OperationalError, connection

READ_ONLY = "25006"  # PostgreSQL's code for it, which Django files under InternalError.

# Before this, players could not reach this process: it had not started, or its database was away.
# `heartbeat.py` shares it with the other workers and servers.
reachable_since = datetime.now(UTC)


def note_outage() -> None:
    """Restarts the turns that are running, through `reachable_since`."""
    global reachable_since
    reachable_since = datetime.now(UTC)


def outage_behind(error: BaseException | None) -> BaseException | None:
    """The database outage among this error and its causes, if there is one.

    The causes count because Django reports a session that it could not save as a bad request.
    """
    while error:
        if isinstance(error, OperationalError | InterfaceError):
            return error
        if getattr(error, "sqlstate", None) == READ_ONLY:
            return error
        error = error.__cause__ or error.__context__
    return None


def close_connections() -> None:
    connection.close()
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()


def drop_connections() -> None:
    """Closes the connections, so that new ones find the database on a new server or writable."""
    if pool := getattr(connection, "pool", None):
        pool.drain()
    with suppress(Error):
        connection.close()
