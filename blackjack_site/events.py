"""A shared table's event stream. It says only that something changed, so it needs no login.

This is plain ASGI, because Django would hold a thread and a database connection for each stream.
"""

import asyncio
from contextlib import suppress
from uuid import UUID

from django.db import Error
from django.urls import Resolver404, resolve

from blackjack_site.asgi_types import ASGIApp, Receive, Scope, Send
from blackjack_site.table_watcher import TableWatcher
from tables.models import Table

SECONDS_BETWEEN_KEEP_ALIVES = 20  # Proxies close a connection that is silent for a minute.
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),  # Or nginx would hold the events back.
]


def with_event_streams(application: ASGIApp) -> ASGIApp:
    watcher = TableWatcher()

    async def routed(scope: Scope, receive: Receive, send: Send) -> None:
        if table_id := _table_to_stream(scope):
            # Django answers for a table that has no stream, and while the database is away.
            with suppress(Table.DoesNotExist, Error):
                async with watcher.watch(table_id) as versions:
                    return await _stream(versions, receive, send)
        await application(scope, receive, send)

    return routed


def _table_to_stream(scope: Scope) -> UUID | None:
    if scope["type"] == "http" and scope["method"] == "GET" and scope["path"].endswith("/events/"):
        with suppress(Resolver404):
            if (match := resolve(scope["path"])).url_name == "events":
                return UUID(str(match.kwargs["table_id"]))
    return None


async def _stream(versions: asyncio.Queue[str], receive: Receive, send: Send) -> None:
    await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
    sending = asyncio.create_task(_send_events(versions, send))
    try:
        while (await receive())["type"] != "http.disconnect":
            pass
    finally:
        sending.cancel()


async def _send_events(versions: asyncio.Queue[str], send: Send) -> None:
    while True:
        try:
            async with asyncio.timeout(SECONDS_BETWEEN_KEEP_ALIVES):
                event = f"data: {await versions.get()}\n\n"
        except TimeoutError:
            event = ":\n\n"  # A comment.
        await send({"type": "http.response.body", "body": event.encode(), "more_body": True})
