"""A shared table's two event streams.

`pushed/` carries its viewer's fragment. Django answers that request first, so that it passes all
the middleware, and the stream is then opened in place of the answer. `events/` says only that
something changed, so it needs no login.

This is plain ASGI, because Django would hold a thread and a database connection for each stream.
"""

import asyncio
import math
import re
import time
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import suppress
from uuid import UUID
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.db import Error
from django.urls import Resolver404, resolve

from blackjack_site import metrics
from blackjack_site.asgi_types import ASGIApp, Message, Receive, Scope, Send
from blackjack_site.downloads import wait_for_disconnect
from blackjack_site.event_format import GzipBody, encode_event
from blackjack_site.pusher import Listener, Pusher
from blackjack_site.table_watcher import TableWatcher
from tables.models import Table
from tables.play.views.pushed import StreamWanted, Viewer

Headers = list[tuple[bytes, bytes]]

SECONDS_BETWEEN_KEEP_ALIVES = 20  # Proxies close a connection that is silent for a minute.
SECONDS_WITH_SIGN_ON = 5 * 60  # Then the browser connects again, and the proxy checks who it is.
KEEP_ALIVE = encode_event("keep-alive", "-")  # A script cannot see a comment.
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),  # Or nginx would hold the events back.
]
ACCEPTS_GZIP = re.compile(rb"\bgzip\b(?!\s*;\s*q=0(?![.\d]*[1-9]))")  # But not "gzip;q=0".


def hand_over_viewers(application: WSGIApplication) -> WSGIApplication:
    """The WSGI half: leaves the viewer of a pushed stream where `with_event_streams` finds it."""

    def middleware(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        response = application(environ, start_response)
        if isinstance(response, StreamWanted):
            environ["asgi.scope"]["viewers"].append(response.viewer)
        return response

    return middleware


def with_event_streams(application: ASGIApp, watcher: TableWatcher) -> ASGIApp:
    pusher = Pusher(watcher)

    async def routed(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"].endswith("/pushed/"):
            return await pushed_stream(scope, receive, send)
        if table_id := _table_to_stream(scope):
            versions: asyncio.Queue[str] = asyncio.Queue()
            # Django answers for a table that has no stream, and while the database is away.
            with suppress(Table.DoesNotExist, Error):
                async with watcher.watch(table_id, versions.put_nowait):
                    return await _stream(HEADERS, _versions(versions), receive, send)
        await application(scope, receive, send)

    async def pushed_stream(scope: Scope, receive: Receive, send: Send) -> None:
        viewers: list[Viewer] = []
        answer: list[Message] = []

        async def hold_back(message: Message) -> None:
            answer.append(message)

        await application({**scope, "viewers": viewers}, receive, hold_back)
        if viewers:
            gzip = bool(ACCEPTS_GZIP.search(dict(scope["headers"]).get(b"accept-encoding", b"")))
            headers = _pushed_headers(answer[0]["headers"], gzip)
            with suppress(Table.DoesNotExist, Error):
                async with pusher.listen(viewers[0]) as listener:
                    return await _stream(headers, _fragments(listener, gzip), receive, send)
        for message in answer:
            await send(message)

    return routed


def _table_to_stream(scope: Scope) -> UUID | None:
    if scope["type"] != "http" or scope["method"] != "GET":
        return None
    if (path := scope["path"]).endswith("/events/") and path.startswith(settings.SITE_PATH):
        with suppress(Resolver404):
            if (match := resolve(path.removeprefix(settings.SITE_PATH))).url_name == "events":
                return UUID(str(match.kwargs["table_id"]))
    return None


def _pushed_headers(from_django: Headers, gzip: bool) -> Headers:
    """Keeps what the middleware has set, such as a renewed login's cookie."""
    replaced = {b"content-length", *dict(HEADERS)}
    kept = [(name, value) for name, value in from_django if name.lower() not in replaced]
    return kept + HEADERS + ([(b"content-encoding", b"gzip")] if gzip else [])


async def _stream(
    headers: Headers, body: AsyncIterator[bytes], receive: Receive, send: Send
) -> None:
    """Sends the body until it ends or the client leaves."""

    async def send_body() -> None:
        async for piece in body:
            await send({"type": "http.response.body", "body": piece, "more_body": True})
        await send({"type": "http.response.body", "body": b""})

    await send({"type": "http.response.start", "status": 200, "headers": headers})
    tasks = asyncio.create_task(send_body()), asyncio.create_task(wait_for_disconnect(receive))
    try:
        with metrics.OPEN_STREAMS.track_inprogress():
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()


def _waits() -> Iterator[float]:
    """How long a stream waits for each next event. When these run out, it ends."""
    ends_at = time.monotonic() + (SECONDS_WITH_SIGN_ON if settings.USER_HEADER else math.inf)
    while (left := ends_at - time.monotonic()) > 0:
        yield min(left, SECONDS_BETWEEN_KEEP_ALIVES)


async def _versions(versions: asyncio.Queue[str]) -> AsyncIterator[bytes]:
    for seconds in _waits():
        try:
            async with asyncio.timeout(seconds):
                event = f"data: {await versions.get()}\n\n"
        except TimeoutError:
            event = ":\n\n"  # A comment.
        yield event.encode()


async def _fragments(listener: Listener, gzip: bool) -> AsyncIterator[bytes]:
    body = GzipBody()
    for seconds in _waits():
        try:
            async with asyncio.timeout(seconds):
                event = await listener.newest.get()
        except TimeoutError:
            event = KEEP_ALIVE
        if not event:
            break
        yield body.add(event) if gzip else event.plain
    if gzip:
        yield body.end()
