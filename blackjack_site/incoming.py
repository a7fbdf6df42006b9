"""ASGI middleware that gets a request ready for Django, before it takes a thread."""

import asyncio
from contextlib import suppress
from urllib.parse import quote_from_bytes

from django.conf import settings

from blackjack_site.asgi_types import ASGIApp, Message, Receive, Scope, Send

SECONDS_FOR_A_BODY = 30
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
    """A body that is short, late or too large is passed on empty, and `check_body` refuses it."""

    async def middleware(scope: Scope, receive: Receive, send: Send) -> None:
        body = await _read_body(scope, receive) if scope["type"] == "http" else b""

        async def receive_again() -> Message:
            return {"type": "http.request", "body": body, "more_body": False}

        await application(scope, receive_again if scope["type"] == "http" else receive, send)

    return middleware


async def _read_body(scope: Scope, receive: Receive) -> bytes:
    length = int(dict(scope["headers"]).get(b"content-length", 0))  # Granian has checked it.
    if length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return b""
    body = bytearray()
    with suppress(TimeoutError):
        async with asyncio.timeout(SECONDS_FOR_A_BODY):
            while len(body) < length:
                message = await receive()
                body += message.get("body", b"")
                if not message.get("more_body"):
                    break
    return bytes(body) if len(body) == length else b""
