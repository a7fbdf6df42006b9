"""The API's requests take turns, and wait for a change without a thread.

Only one of them at a time is passed on in each worker. So however many bots play, a person's move
waits for one of theirs at most.
"""

import asyncio
import time
from contextlib import suppress

from django.conf import settings
from django.db import Error

from blackjack_site.asgi_types import ASGIApp, Message, Receive, Scope, Send
from blackjack_site.table_watcher import TableWatcher
from tables.api import errors
from tables.api.waiting import Wait
from tables.models import Table

SECONDS_BETWEEN_LOOKS = 1  # Where no table can be watched, as before a match's start.
SHORTEST_PAUSE = 0.05  # The watcher may be a moment behind, and report an older version.


def with_api_queue(application: ASGIApp, watcher: TableWatcher) -> ASGIApp:
    """`application` must let the request's body be read again, as `with_whole_body` does."""
    turn, api_path = asyncio.Lock(), settings.SITE_PATH + errors.PATH

    async def ask(scope: Scope, receive: Receive) -> tuple[list[Message], list[Wait]]:
        answer: list[Message] = []
        waits: list[Wait] = []

        async def hold_back(message: Message) -> None:
            answer.append(message)

        async with turn:
            await application({**scope, "waits": waits}, receive, hold_back)
        return answer, waits

    async def middleware(scope: Scope, receive: Receive, send: Send) -> None:
        if not (scope["type"] == "http" and scope["path"].startswith(api_path)):
            return await application(scope, receive, send)
        arrived = time.monotonic()
        answer, waits = await ask(scope, receive)
        while waits and (left := arrived + waits[0].seconds - time.monotonic()) > 0:
            await _change(watcher, waits[0], left)
            answer, waits = await ask(scope, receive)
        for message in answer:
            await send(message)

    return middleware


async def _change(watcher: TableWatcher, wait: Wait, seconds: float) -> None:
    """Returns once there may be a change, or else after so many seconds."""
    if not wait.table_id:
        return await asyncio.sleep(min(seconds, SECONDS_BETWEEN_LOOKS))
    versions: asyncio.Queue[str] = asyncio.Queue()
    await asyncio.sleep(SHORTEST_PAUSE)
    with suppress(TimeoutError, Table.DoesNotExist, Error):
        async with asyncio.timeout(seconds), watcher.watch(wait.table_id, versions.put_nowait):
            while await versions.get() == wait.version:
                pass
