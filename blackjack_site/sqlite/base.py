"""Django's SQLite backend, with a private database file and a queue for writers.

Left to itself, SQLite has a waiting writer sleep and try again, so under load some wait far longer
than others. Here they queue on a file lock. One writer at a time also keeps clear of a rare race
between a writer and a checkpoint that is reported for SQLite before 3.51.3.
"""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from blackjack_site.data import make_private_folder

from .turns import Turn

# Seconds that a writer waits in all. It is more than SQLite's own timeout, so that those behind a
# checkpoint, which may spend all of that waiting for a reader, still get their turn.
PATIENCE = 6.0
# Once a wait has been in vain, the next ones are short, or requests would pile up behind them.
SHORT_PATIENCE = 0.25

_WRITES = ("INSERT", "UPDATE", "DELETE", "PRAGMA wal_checkpoint")
_opened: set[Path] = set()


class DatabaseWrapper(base.DatabaseWrapper):
    _file: os.stat_result | None = None
    _impatient_until = 0.0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._turn = Turn()
        self.execute_wrappers.append(self._queue_lone_write)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.is_in_memory_db():
            path = Path(self.settings_dict["NAME"])
            if not path.exists():
                if path in _opened:  # An empty one would be in the way when the real one is back.
                    raise sqlite3.OperationalError(f"{path} has gone")
                make_private_folder(path.parent)
                path.touch(mode=0o600)
            _opened.add(path)
            self._file = path.stat()
        self._timeout: float = conn_params.get("timeout", 5)
        return super().get_new_connection(conn_params)

    def is_usable(self) -> bool:
        """SQLite itself would go on writing to a file that has been deleted or replaced."""
        try:
            now = self._file and os.stat(self.settings_dict["NAME"])  # noqa: PTH116
        except OSError:
            return False
        return not (now and self._file) or os.path.samestat(now, self._file)

    def _start_transaction_under_autocommit(self) -> None:
        with self._taking_turn():
            super()._start_transaction_under_autocommit()  # type: ignore[misc]

    def _set_autocommit(self, autocommit: bool) -> None:
        """Django calls this after every transaction, however it ended."""
        if autocommit:
            self._turn.end()
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._turn.end()

    def _queue_lone_write(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if self.connection.in_transaction or self._turn.held or not sql.startswith(_WRITES):
            return execute(sql, *args)
        with self._taking_turn():
            result = execute(sql, *args)
        self._turn.end()
        return result

    @contextmanager
    def _taking_turn(self) -> Iterator[None]:
        """Around the statement that takes SQLite's lock. The turn is kept unless that fails."""
        start = time.monotonic()
        patience = SHORT_PATIENCE if start < self._impatient_until else PATIENCE
        deadline = start + patience
        try:
            self._wait_for_turn(patience)
            with self._waiting_at_most(deadline - time.monotonic()):
                yield
        except BaseException:
            self._turn.end()
            if (now := time.monotonic()) - start >= min(patience, self._timeout) * 0.9:
                self._impatient_until = now + PATIENCE
            raise
        self._impatient_until = 0

    def _wait_for_turn(self, seconds: float) -> None:
        if not self._file:
            return
        name = self.settings_dict["NAME"]
        with self.wrap_database_errors:  # So that Django asks is_usable() after the request.
            try:
                self._turn.take(f"{name}-queue", seconds)
            except OSError as error:
                raise sqlite3.OperationalError(f"cannot write to {name}: {error}") from error
            if not self.is_usable():
                raise sqlite3.OperationalError(f"{name} has gone or been replaced")

    @contextmanager
    def _waiting_at_most(self, seconds: float) -> Iterator[None]:
        """Another program's lock knows nothing of the queue, so SQLite may have to wait as well."""
        if seconds >= self._timeout:
            yield
            return
        self.connection.execute(f"PRAGMA busy_timeout={max(seconds, 0) * 1000:.0f}")
        try:
            yield
        finally:
            self.connection.execute(f"PRAGMA busy_timeout={self._timeout * 1000:.0f}")
