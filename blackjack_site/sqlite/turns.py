"""A lock on a file, which the system frees when its holder dies, with a limit on the wait."""

import os
import sys
import threading
import time
from contextlib import suppress

if sys.platform != "win32":
    import fcntl


class Turn:
    def __init__(self) -> None:
        self._descriptor: int | None = None
        self._waiter: threading.Thread | None = None

    @property
    def held(self) -> bool:
        return self._descriptor is not None

    def take(self, path: str, seconds: float) -> None:
        """Call `end` afterwards, even if this fails."""
        if sys.platform == "win32":
            return  # SQLite's own waiting is still correct, just less fair.
        deadline = time.monotonic() + seconds
        self._await_waiter(deadline)  # One that was given up on: they must not multiply.
        self._descriptor = os.open(path, os.O_CREAT | os.O_RDWR, 0o600)
        try:
            fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            # flock has no timeout, and polling is not fair, so a thread does the waiting.
            waiter = threading.Thread(target=_lock, args=[os.dup(self._descriptor)], daemon=True)
            waiter.start()
            self._waiter = waiter
            self._await_waiter(deadline)

    def end(self) -> None:
        if self._descriptor is not None:
            descriptor, self._descriptor = self._descriptor, None
            os.close(descriptor)

    def _await_waiter(self, deadline: float) -> None:
        if self._waiter:
            self._waiter.join(deadline - time.monotonic())
            if self._waiter.is_alive():
                raise TimeoutError("another writer has held it for too long")
            self._waiter = None


def _lock(duplicate: int) -> None:
    """The lock passes to the original descriptor or, if that is closed by now, is freed at once."""
    if sys.platform != "win32":
        with suppress(OSError):  # SQLite's own lock still keeps writers apart.
            fcntl.flock(duplicate, fcntl.LOCK_EX)
    os.close(duplicate)
