"""The deadlines for clients, made short. tests/live/test_server.py has the real server."""

import asyncio

import pytest
from django.http import StreamingHttpResponse

from blackjack_site import asgi, downloads, incoming


def test_a_body_that_comes_too_late_gets_a_clear_answer(monkeypatch, db):
    monkeypatch.setattr(incoming, "SECONDS_FOR_A_BODY", 0.01)
    scope = {
        "type": "http",
        "http_version": "1.1",
        "method": "POST",
        "path": "/",
        "query_string": b"",
        "headers": [(b"host", b"localhost"), (b"content-length", b"9")],
    }
    sent = []

    async def send(message):
        sent.append(message)

    asyncio.run(asgi.application(scope, asyncio.Event().wait, send))
    assert sent[0]["status"] == 400
    assert b"Only a part of the form arrived" in sent[1]["body"]


def test_a_download_that_nobody_reads_is_given_up(monkeypatch, db):
    monkeypatch.setattr(downloads, "SECONDS_FOR_A_PIECE", 0.01)
    response = StreamingHttpResponse(["a round"])

    async def export(scope, receive, send):
        scope["downloads"].append(response)
        await send({"type": "http.response.body", "body": b""})

    async def never(*message):
        await asyncio.Event().wait()

    with pytest.raises(TimeoutError, match="stopped reading"):
        asyncio.run(downloads.with_downloads(export)({}, never, never))
    assert response.closed
