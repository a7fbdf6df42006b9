"""The folder through which the workers' metrics are added up.

Prometheus's library looks for it once, when it is imported. So this file imports that late.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"


@contextmanager
def shared_by_workers() -> Iterator[None]:
    os.environ.pop(FOLDER_VARIABLE, None)  # It would be another program's.
    if not settings.METRICS_TOKEN:
        yield
        return
    with TemporaryDirectory(prefix="blackjack-metrics-", ignore_cleanup_errors=True) as folder:
        os.environ[FOLDER_VARIABLE] = folder
        yield


def forget_dead_workers() -> None:
    """Each new worker calls this, so that the streams of the one it replaces stop counting."""
    from prometheus_client.multiprocess import mark_process_dead

    if not (folder := os.environ.get(FOLDER_VARIABLE)) or os.name != "posix":
        return
    for note in Path(folder).glob("*.pid"):
        try:
            os.kill(int(note.stem), 0)  # Only asks whether it lives.
        except OSError:
            mark_process_dead(int(note.stem))  # type: ignore[no-untyped-call]
            note.unlink(missing_ok=True)
    Path(folder, f"{os.getpid()}.pid").touch()
