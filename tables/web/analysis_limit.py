"""A limit on the analyses that visitors start, so that nobody can slow the tables down.

Each worker keeps its own count, as it keeps its own analyses.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from math import ceil
from time import thread_time
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from tables.coach.analysis import NotKnownYet, known_answers_only
from tables.core.throttle import network_of
from tables.models import HouseRules

from . import errors

MOST_ANALYSES = 300  # From one address: a class that taps through rules together.
MINUTES = 5
LONG = 0.5  # Seconds of CPU. A longer analysis counts once more for each of these.
QUICK = 0.04  # Seconds of CPU. A quicker answer came from a cache, or was no burden.
MOST_IN_LINE = settings.WORKER_THREADS - 1  # One thread is always left for the tables.
PATIENCE = 0.1  # Seconds to wait for a place in line: enough for quick answers to clear it.

_line = threading.BoundedSemaphore(MOST_IN_LINE)
_turn = threading.Lock()


def limit_analyses(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Limits a view that analyses rules of the visitor's choice. Such views run one at a time.

    Past a limit, the view still answers if it needs no new analysis.
    """

    @wraps(view)
    def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        key = f"analyses:{network_of(request.META.get('REMOTE_ADDR', ''))}"
        if cache.get(key, 0) >= MOST_ANALYSES:
            text = _(
                "Your network has started %(most)d calculations within %(minutes)d minutes, "
                "which is the limit. Try again in a few minutes."
            ) % {"most": MOST_ANALYSES, "minutes": MINUTES}
            seconds = MINUTES * 60
        elif _line.acquire(timeout=PATIENCE):
            try:
                with _turn, _counted(key):
                    return view(request, *args, **kwargs)
            finally:
                _line.release()
        else:
            text, seconds = (
                _("Many calculations are running just now. Try again in a few seconds."),
                2,
            )
        try:
            with known_answers_only():
                return view(request, *args, **kwargs)
        except NotKnownYet:
            return _refuse(request, text, seconds)

    return limited


def limit_unlisted_games(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Limits a game's page only if the game is unlisted: a worker keeps the others' odds."""
    limited = limit_analyses(view)

    @wraps(view)
    def by_game(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        unlisted = HouseRules.objects.filter(slug=slug, unlisted=True).exists()
        return (limited if unlisted else view)(request, slug, **kwargs)

    return by_game


@contextmanager
def _counted(key: str) -> Iterator[None]:
    start = thread_time()
    try:
        yield
    finally:
        if (seconds := thread_time() - start) > QUICK:
            cache.add(key, 0, MINUTES * 60)
            with suppress(ValueError):  # The count has just expired.
                cache.incr(key, ceil(seconds / LONG))


def _refuse(request: HttpRequest, text: str, seconds: int) -> HttpResponse:
    """Answers 429. Under HTMX the page stays, and `site.js` shows the text above it."""
    if "HX-Request" in request.headers:
        response = HttpResponse(text, status=429, content_type="text/plain; charset=utf-8")
    else:
        response = errors.page(request, 429, _("Please wait"), text, again=request.get_full_path())
    response["Retry-After"] = seconds
    return response
