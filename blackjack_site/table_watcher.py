"""Noticing changes at the shared tables that have open event streams.

One task in each worker asks the database what is new, so a change is seen whichever worker or
server made it. The streams share that task's one thread and one connection.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import TypeVar
from uuid import UUID

from django.db import Error, close_old_connections, connection
from django.utils import timezone

from tables.core.outages import note_outage
from tables.models import Round, Table
from tables.models.rounds import RoundQuerySet, table_version

T = TypeVar("T")
SECONDS_BETWEEN_READS = 0.1
# A change is dated before it waits for its lock, and by the clock of the server that made it.
OVERLAP = timedelta(seconds=10)

logger = logging.getLogger("blackjack.faults")


@dataclass
class WatchedTable:
    version: str
    listeners: set[Callable[[str], None]] = field(default_factory=set)


class TableWatcher:
    def __init__(self) -> None:
        self._tables: dict[UUID, WatchedTable] = {}
        self._thread = ThreadPoolExecutor(1, "table-watcher")
        self._task: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def watch(self, table_id: UUID, listener: Callable[[str], None]) -> AsyncIterator[None]:
        """Calls the listener with the table's version now, and with each new one."""
        if not (table := self._tables.get(table_id)):
            version = await self._in_thread(lambda: _version_of(table_id))
            table = self._tables.setdefault(table_id, WatchedTable(version))
        listener(table.version)
        table.listeners.add(listener)
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._read_while_watched())
        try:
            yield
        finally:
            table.listeners.remove(listener)
            if not table.listeners:
                del self._tables[table_id]

    async def _read_while_watched(self) -> None:
        read_at = timezone.now()
        while self._tables:
            try:
                read_at = await self._pass_on_news(read_at - OVERLAP)
            except Error:  # The next read covers the time that this one missed.
                logger.exception("Event streams wait for the database")
                await asyncio.sleep(1)
            await asyncio.sleep(SECONDS_BETWEEN_READS)

    async def _pass_on_news(self, since: datetime) -> datetime:
        now = timezone.now()
        news = await self._in_thread(lambda: _versions(Round.objects.with_news(since)))
        for table_id, version in news.items():
            if (table := self._tables.get(table_id)) and table.version != version:
                table.version = version
                for listener in table.listeners:
                    listener(version)
        return now

    async def _in_thread(self, read: Callable[[], T]) -> T:
        """The ORM blocks, so it must stay off the event loop."""
        try:
            return await asyncio.wrap_future(self._thread.submit(read))
        except Error:
            note_outage()  # With only streams open, no request sees it.
            self._thread.submit(lambda: connection.close())  # That thread's, which may be dead.
            raise


def _version_of(table_id: UUID) -> str:
    close_old_connections()  # As a request does: this thread's may have died while it was idle.
    latest = Round.objects.filter(table=table_id, table__size__gt=1).order_by("-number")[:1]
    if version := _versions(latest).get(table_id):
        return version
    raise Table.DoesNotExist


def _versions(rounds: RoundQuerySet) -> dict[UUID, str]:
    """By table. "due" has the table loaded, which applies the deadline."""
    now, versions = timezone.now(), {}
    for table_id, pk, revision, deadline in rounds.values_list(
        "table", "pk", "revision", "deadline"
    ):
        due = " due" if deadline and deadline <= now else ""
        versions[table_id] = table_version(pk, revision) + due
    return versions
