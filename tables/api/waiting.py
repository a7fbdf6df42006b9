"""Waiting for a change. A view only asks for it, and `blackjack_site/api_queue.py` does it."""

from typing import NamedTuple
from uuid import UUID

from django.http import HttpRequest

MOST_SECONDS = 30


class Wait(NamedTuple):
    seconds: int
    table_id: UUID | None  # A table with company, whose changes are noticed at once.
    version: str


def ask_for(request: HttpRequest, wait: Wait) -> None:
    """Has `blackjack serve` hold the answer back. Any other server sends it as it is."""
    if scope := request.META.get("asgi.scope"):
        scope["waits"].append(wait)
