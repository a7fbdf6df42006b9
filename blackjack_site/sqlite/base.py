"""Django's SQLite backend, with a private database file and a queue for writers.

Left to itself, SQLite has a waiting writer sleep and try again, so under load some wait far longer
than others. Here they queue on a file lock. One writer at a time also keeps clear of a rare race
between a writer and a checkpoint that is reported for SQLite before 3.51.3.
"""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from blackjack_site.data import make_private_folder

if sys.platform != "win32":
    import fcntl

_WRITES = ("INSERT", "UPDATE", "DELETE", "PRAGMA wal_checkpoint")


class DatabaseWrapper(base.DatabaseWrapper):
    _turn: int | None = None  # The locked file, while it is this connection's turn to write.

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._queue_lone_write)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        path = Path(self.settings_dict["NAME"])
        if not self.is_in_memory_db() and not path.exists():
            make_private_folder(path.parent)
            path.touch(mode=0o600)
        return super().get_new_connection(conn_params)

    def _start_transaction_under_autocommit(self) -> None:
        self._wait_for_turn()
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_turn()
            raise

    def _set_autocommit(self, autocommit: bool) -> None:
        """Django calls this after every transaction, however it ended."""
        if autocommit:
            self._end_turn()
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._end_turn()

    def _queue_lone_write(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if self._turn is not None or not sql.startswith(_WRITES):
            return execute(sql, *args)
        self._wait_for_turn()
        try:
            return execute(sql, *args)
        finally:
            self._end_turn()

    def _wait_for_turn(self) -> None:
        if sys.platform == "win32" or self.is_in_memory_db():
            return  # SQLite's own waiting is still correct, just less fair.
        try:
            self._turn = os.open(
                f"{self.settings_dict['NAME']}-queue", os.O_CREAT | os.O_RDWR, 0o600
            )
            fcntl.flock(self._turn, fcntl.LOCK_EX)
        except OSError as error:
            self._end_turn()
            raise OperationalError(f"cannot queue for the database: {error}") from error

    def _end_turn(self) -> None:
        if self._turn is not None:
            os.close(self._turn)
            self._turn = None
