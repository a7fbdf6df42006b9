"""Streamed responses, such as exports, are made a piece at a time, as the client takes them.

a2wsgi would keep a thread, and its database connection, until the last byte has been sent.
"""

import asyncio
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import close_old_connections
from django.http import FileResponse, StreamingHttpResponse

from blackjack_site.asgi_types import ASGIApp, Message, Receive, Scope, Send

BYTES_IN_A_PIECE = 64 * 1024
SECONDS_FOR_A_PIECE = 120

# One for all downloads, so that however many there are, pages keep their threads.
_thread = ThreadPoolExecutor(1, thread_name_prefix="downloads")


def hand_over_downloads(application: WSGIApplication) -> WSGIApplication:
    """The WSGI half: leaves a streamed body, unread, where `with_downloads` finds it."""

    def middleware(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        response = application(environ, start_response)
        # Static files are small, and should not wait behind exports.
        if isinstance(response, StreamingHttpResponse) and not isinstance(response, FileResponse):
            environ["asgi.scope"]["downloads"].append(response)
            close_old_connections()
            return []
        return response

    return middleware


def with_downloads(application: ASGIApp) -> ASGIApp:
    """The ASGI half. After an error, Granian breaks the connection off, so the client can tell."""

    async def middleware(scope: Scope, receive: Receive, send: Send) -> None:
        downloads: list[StreamingHttpResponse] = []

        async def send_or_download(message: Message) -> None:
            if downloads and message["type"] == "http.response.body":
                await _download(downloads.pop(), receive, send)
            else:
                await send(message)

        await application({**scope, "downloads": downloads}, receive, send_or_download)

    return middleware


async def _download(response: StreamingHttpResponse, receive: Receive, send: Send) -> None:
    loop = asyncio.get_running_loop()
    chunks = iter(response)
    disconnect = asyncio.create_task(wait_for_disconnect(receive))
    try:
        while not disconnect.done():
            piece = await loop.run_in_executor(_thread, _next_piece, chunks)
            async with asyncio.timeout(SECONDS_FOR_A_PIECE):
                await send({"type": "http.response.body", "body": piece, "more_body": bool(piece)})
            if not piece:
                break
    except TimeoutError:
        raise TimeoutError("A client stopped reading, so its download was broken off.") from None
    finally:
        disconnect.cancel()
        await loop.run_in_executor(_thread, response.close)


def _next_piece(chunks: Iterator[bytes]) -> bytes:
    """Empty at the end."""
    piece = bytearray()
    try:
        for chunk in chunks:
            piece += chunk
            if len(piece) >= BYTES_IN_A_PIECE:
                break
    finally:
        close_old_connections()  # On PostgreSQL, the connection goes back to the pool.
    return bytes(piece)


async def wait_for_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
