"""Granian, set up for this site."""

import gc
import logging
import math
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any
from weakref import WeakSet

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import MPServer

from blackjack_site import metrics_folder
from blackjack_site.asgi_types import ASGIApp
from blackjack_site.connection_limit import raise_open_file_limit, warn_when_full
from tables.coach.analysis import analyse
from tables.core.database import on_postgresql
from tables.engine import PRESETS

SECONDS_FOR_A_LOCK = 5
SECONDS_TO_STOP = 1  # Enough to finish a move. An event stream never ends, and is then cut off.

# Granian would print to standard output, past the formatter that blanks secrets.
THROUGH_OUR_LOG = {"handlers": {}, "loggers": {"_granian": {"handlers": [], "propagate": True}}}

logger = logging.getLogger("blackjack")
_limited: WeakSet[object] = WeakSet()  # PostgreSQL connections that have their lock_timeout.


class LockFreeEvent(threading.Event):
    """An event that a signal handler can set, since it takes no lock. Waiting for it polls.

    The handler runs in the waiting thread, so it would wait for ever for a lock that this holds.
    And on Windows, Ctrl-C cannot interrupt a wait for a lock.
    """

    _is_set = False

    def is_set(self) -> bool:
        return self._is_set

    def set(self) -> None:
        self._is_set = True

    def clear(self) -> None:
        self._is_set = False

    def wait(self, timeout: float | None = None) -> bool:
        until = time.monotonic() + (math.inf if timeout is None else timeout)
        while not self._is_set and time.monotonic() < until:
            time.sleep(0.02)
        return self._is_set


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
            http=HTTPModes.http1,  # Left to guess, Granian waits for a first byte for ever.
            websockets=False,
            workers=workers,
            backpressure=raise_open_file_limit(),
            log_level=LogLevels.error,
            log_dictconfig=THROUGH_OUR_LOG,
            respawn_failed_workers=True,
            workers_kill_timeout=SECONDS_TO_STOP,
        )
        self.main_loop_interrupt = LockFreeEvent()
        self.reachable_at = reachable_at
        self.on_ready = on_ready
        self.came_up = False

    def run(self) -> None:
        while not self.interrupt_signal:
            try:
                self.serve(
                    target_loader=partial(_start_worker, self.backpressure), wrap_loader=False
                )
            except SystemExit:  # Granian gives up when a worker dies twice within seconds.
                if not self.interrupt_signal:
                    self._prepare_restart()
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # `uv run` may pass the Ctrl-C on again.

    def _prepare_restart(self) -> None:
        if not self.came_up:
            logger.critical("The workers cannot start, so the site has stopped.")
            sys.exit(1)
        logger.error("A worker died twice in a row. Starting all workers again.")
        self.came_up = False
        self.interrupt_children.clear()
        self.respawned_wrks.clear()
        self.main_loop_interrupt.clear()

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
            self.came_up = True
            self.on_ready()
            self.on_ready = lambda: None  # A restart is not announced.
            break


def warm_coach() -> None:
    """So that no first hand waits for it. The results are kept, so a second call is free."""
    for rules in PRESETS.values():
        analyse(rules)


def _start_worker(connection_limit: int) -> ASGIApp:
    # Until Granian sets its own, a forked worker has the parent's handler, which would not stop it.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if hasattr(os, "setpgrp"):  # Ctrl-C is for the parent, or it would take this exit for a crash.
        os.setpgrp()
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    threading.Thread(target=warn_when_full, args=[connection_limit], daemon=True).start()
    metrics_folder.forget_dead_workers()
    if on_postgresql():
        connection_created.connect(_limit_lock_waits)
    from blackjack_site.asgi import application  # Sets Django up, in a spawned worker.
    from tables.core import heartbeat

    heartbeat.start()
    warm_coach()  # A spawned worker, as on Windows and macOS, has inherited nothing.
    gc.freeze()  # What is loaded by now stays, so no request need pause to look it over.
    gc.set_threshold(10_000)
    return application


def _limit_lock_waits(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    """A request gives up on a lock. A migration or a restore must not, so only workers set this.

    It is a statement, since a connection pooler may refuse it as one of libpq's `options`.
    """
    if connection.connection not in _limited:  # The signal comes for each loan from the pool.
        with connection.cursor() as cursor:
            cursor.execute("SET lock_timeout = %s", [f"{SECONDS_FOR_A_LOCK}s"])
        _limited.add(connection.connection)


def _stop_with_parent() -> None:
    """A worker that outlived a killed parent would hold on to the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(SECONDS_TO_STOP)
        os._exit(1)
