"""Granian, set up for this site."""

import gc
import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import MPServer

from blackjack_site.asgi_types import ASGIApp
from blackjack_site.data import on_postgresql

SECONDS_FOR_A_LOCK = 5
SECONDS_TO_STOP = 3


class Server(MPServer):
    """Calls `on_ready` once `reachable_at` takes connections."""

    def __init__(
        self, host: str, port: int, workers: int, reachable_at: str, on_ready: Callable[[], None]
    ) -> None:
        super().__init__(
            "blackjack",
            address=host,
            port=port,
            interface=Interfaces.ASGINL,
            workers=workers,
            websockets=False,
            backpressure=10_000,
            log_level=LogLevels.error,
            respawn_failed_workers=True,
            workers_kill_timeout=SECONDS_TO_STOP,
        )
        self.reachable_at = reachable_at
        self.on_ready = on_ready

    def run(self) -> None:
        self.serve(target_loader=_start_worker, wrap_loader=False)
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # `uv run` may pass the Ctrl-C on again.

    def startup(self, spawn_target: Any, target_loader: Any) -> None:
        hangup = getattr(signal, "SIGHUP", None)
        nohup = hangup and signal.getsignal(hangup) == signal.SIG_IGN
        super().startup(spawn_target, target_loader)  # type: ignore[no-untyped-call]
        if hangup:  # Granian would reload, and so outlive its closed terminal.
            signal.signal(hangup, signal.SIG_IGN if nohup else self.signal_handler_interrupt)
        while not self.main_loop_interrupt.wait(0.02):
            try:
                socket.create_connection((self.reachable_at, self.bind_port), timeout=1).close()
            except OSError:
                continue
            self.on_ready()
            break


def _start_worker() -> ASGIApp:
    # Until Granian sets its own, a forked worker has the parent's handler, which would not stop it.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if hasattr(os, "setpgrp"):  # Ctrl-C is for the parent, or it would take this exit for a crash.
        os.setpgrp()
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    if on_postgresql():
        connection_created.connect(_limit_lock_waits)
    from blackjack_site.asgi import application  # Its threads must be the worker's own.

    gc.freeze()  # What is loaded by now stays, so no request need pause to look it over.
    gc.set_threshold(10_000)
    return application


def _limit_lock_waits(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    """A request gives up on a lock. A migration or a restore must not, so only workers set this.

    It is a statement, since a connection pooler may refuse it as one of libpq's `options`.
    """
    with connection.cursor() as cursor:
        cursor.execute("SET lock_timeout = %s", [f"{SECONDS_FOR_A_LOCK}s"])


def _stop_with_parent() -> None:
    """A worker that outlived a killed parent would hold on to the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(SECONDS_TO_STOP)
        os._exit(1)
