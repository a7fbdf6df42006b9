"""ASGI middleware that gets a request ready for Django, before it takes a thread."""

import asyncio
from contextlib import suppress
from urllib.parse import quote_from_bytes

from django.conf import settings

from blackjack_site.asgi_types import ASGIApp, Message, Receive, Scope, Send

SECONDS_FOR_A_BODY = 30
FRAMING_HEADERS = (b"content-length", b"transfer-encoding")
ASCII = bytes(range(128))


def with_safe_headers(application: ASGIApp) -> ASGIApp:
    async def middleware(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            # WSGI spells X_Forwarded_For and X-Forwarded-For alike, and a proxy replaces only one.
            headers = [(name, value) for name, value in scope["headers"] if b"_" not in name]
            # a2wsgi fails on a query that is not ASCII, as curl sends it.
            query = quote_from_bytes(scope["query_string"], safe=ASCII).encode()
            scope = {**scope, "headers": headers, "query_string": query}
        await application(scope, receive, send)

    return middleware


def with_whole_body(application: ASGIApp) -> ASGIApp:
    """Reads the body first, and gives a chunked one the Content-Length that Django needs.

    A body that is short, late or too large is passed on empty, with a length that it does not
    have, and `check_body` refuses it.
    """

    async def middleware(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await application(scope, receive, send)
            return
        body, length = await _read_body(scope, receive)
        headers = [header for header in scope["headers"] if header[0] not in FRAMING_HEADERS]
        if length:
            headers.append((b"content-length", b"%d" % length))

        async def receive_again() -> Message:
            return {"type": "http.request", "body": body, "more_body": False}

        await application({**scope, "headers": headers}, receive_again, send)

    return middleware


async def _read_body(scope: Scope, receive: Receive) -> tuple[bytes, int]:
    """The body if it came whole, and the length that it has at least."""
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    announced = int(dict(scope["headers"]).get(b"content-length", 0))  # Granian has checked it.
    if announced > limit or (not announced and scope["method"] in ("GET", "HEAD")):
        return b"", announced
    body = bytearray()
    with suppress(TimeoutError):
        async with asyncio.timeout(SECONDS_FOR_A_BODY):
            while len(body) <= limit and (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if not message.get("more_body"):
                    return bytes(body), max(announced, len(body))
    return b"", max(announced, len(body), 1)
