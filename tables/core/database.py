"""What differs between SQLite and PostgreSQL."""

from django.db import connection


def on_postgresql() -> bool:
    """Whether the site runs on PostgreSQL, where it has no data folder."""
    return connection.vendor == "postgresql"


def empty_write_ahead_log(milliseconds: int = 5000) -> None:
    """Move all of an SQLite database into its one main file.

    A reader, such as a backup, prevents that. This waits so long for it, and then gives up.
    """
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
            cursor.execute(f"PRAGMA busy_timeout={milliseconds:d}")
            try:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                cursor.execute(f"PRAGMA busy_timeout={usual:d}")
