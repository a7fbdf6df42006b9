"""Having each changed table rendered for its listeners, and checking that they are still logged in.

The rendering has threads of its own, so that the watcher goes on noticing changes meanwhile.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TypeVar
from uuid import UUID

from django.db import Error, close_old_connections

from blackjack_site.event_format import Event, encode_event
from blackjack_site.table_watcher import TableWatcher
from tables.core import outages
from tables.core.faults import log_broken_round
from tables.models.rounds import BrokenRound, table_version
from tables.play.views import pushed
from tables.play.views.pushed import Progress, Viewer

T = TypeVar("T")
SECONDS_BETWEEN_LOGIN_CHECKS = 15
THREADS = 2  # So that one table that waits for a lock does not hold up the others.

logger = logging.getLogger("blackjack.faults")


class Listener:
    """One open stream. It holds only the newest event, so a slow reader costs nothing more."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.progress: Progress | None = None
        self.newest: asyncio.Queue[Event | None] = asyncio.Queue(1)  # None ends the stream.
        self._ended = False

    def offer(self, event: Event | None) -> None:
        if not self._ended:
            if self.newest.full():
                self.newest.get_nowait()
            self.newest.put_nowait(event)
            self._ended = event is None


@dataclass
class Audience:
    """A table's listeners in this worker."""

    listeners: set[Listener] = field(default_factory=set)
    announced: str = ""  # The version that the watcher has last seen,
    loaded: str = ""  # and the one that was last rendered.
    outdated: bool = False
    task: asyncio.Task[None] | None = None


class Pusher:
    def __init__(self, watcher: TableWatcher) -> None:
        self._watcher = watcher
        self._audiences: dict[UUID, Audience] = {}
        self._threads = ThreadPoolExecutor(THREADS, "pusher")
        self._login_checks: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def listen(self, viewer: Viewer) -> AsyncIterator[Listener]:
        """A listener that gets the viewer's fragment now, and after each change."""
        table_id, listener = viewer.table_id, Listener(viewer)
        audience = self._audiences.setdefault(table_id, Audience())
        audience.listeners.add(listener)
        if not self._login_checks or self._login_checks.done():
            self._login_checks = asyncio.create_task(self._check_logins())

        def on_version(version: str) -> None:
            audience.announced = version
            if version != audience.loaded or not listener.progress:
                audience.outdated = True
                if not audience.task or audience.task.done():
                    audience.task = asyncio.create_task(self._push(table_id, audience))

        try:
            async with self._watcher.watch(table_id, on_version):
                yield listener
        finally:
            audience.listeners.remove(listener)
            if not audience.listeners:
                del self._audiences[table_id]

    async def _push(self, table_id: UUID, audience: Audience) -> None:
        """Renders until the listeners are up to date. Changes that come meanwhile count as one."""
        while audience.outdated and audience.listeners:
            audience.outdated = False
            listeners = list(audience.listeners)
            try:
                audience.loaded, news = await self._in_thread(_render, table_id, listeners)
            except Exception as fault:
                _report(fault)
                for listener in listeners:  # Their browsers poll, and so learn what is wrong.
                    listener.offer(None)
                continue
            for listener in listeners:
                progress, event = news.get(listener.viewer, (listener.progress, None))
                if progress != listener.progress:
                    listener.progress = progress
                    listener.offer(event)
            if audience.announced == audience.loaded:
                audience.outdated = not all(each.progress for each in audience.listeners)

    async def _check_logins(self) -> None:
        while self._audiences:
            await asyncio.sleep(SECONDS_BETWEEN_LOGIN_CHECKS)
            listeners = [each for table in self._audiences.values() for each in table.listeners]
            viewers = {listener.viewer for listener in listeners}
            try:
                ended = await self._in_thread(pushed.logged_out, viewers)
            except Exception as fault:
                _report(fault)
                ended = viewers  # No login is certain, so each browser has to connect again.
            for listener in listeners:
                if listener.viewer in ended:
                    listener.offer(None)

    async def _in_thread(self, work: Callable[..., T], *arguments: object) -> T:
        """Waits out an outage of the database, so that the streams outlast it."""

        def as_a_request() -> T:
            try:
                return work(*arguments)
            finally:
                close_old_connections()  # On PostgreSQL, the connection goes back to the pool.

        while True:
            try:
                return await asyncio.wrap_future(self._threads.submit(as_a_request))
            except Error as error:
                if not outages.outage_behind(error):
                    raise
                outages.note_outage()
                logger.exception("Pushed streams wait for the database")
                await asyncio.sleep(1)


def _render(
    table_id: UUID, listeners: list[Listener]
) -> tuple[str, dict[Viewer, tuple[Progress, Event]]]:
    """The version that was loaded, and an event for each viewer to whom it is news."""
    sent = {listener.viewer: listener.progress for listener in listeners}
    sent |= {listener.viewer: None for listener in listeners if not listener.progress}
    state, fragments = pushed.render_news(table_id, sent)
    return table_version(state.round.pk, state.round.revision), {
        viewer: (progress, encode_event("table", html))
        for viewer, (progress, html) in fragments.items()
    }


def _report(fault: Exception) -> None:
    if isinstance(fault, BrokenRound):
        log_broken_round(fault)
    else:
        logger.error("Pushed streams were closed after a fault", exc_info=fault)
