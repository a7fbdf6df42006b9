"""The site's addresses, and a few more that show what the server does."""

import os
from collections import Counter
from unittest.mock import patch

from django.http import JsonResponse, StreamingHttpResponse
from django.urls import path

from blackjack_site import events
from blackjack_site.urls import *  # noqa: F403
from blackjack_site.urls import urlpatterns as site_patterns
from tables.coach.analysis import analyse
from tables.engine import PRESETS
from tables.models import Player

MEGABYTE = b"x" * 2**20
SEED = "5e" * 32
counts = Counter()
if seconds := os.environ.get("PROBE_SECONDS_WITH_SIGN_ON"):
    events.SECONDS_WITH_SIGN_ON = float(seconds)


def download(request, megabytes):
    """Like an export, it reads the database as it goes."""

    def pieces():
        counts["open"] += 1
        try:
            for _ in range(megabytes):
                Player.objects.exists()
                counts["megabytes"] += 1
                yield MEGABYTE
        finally:
            counts["open"] -= 1
        if "fail" in request.GET:
            raise ValueError(f"The export failed at {SEED}")

    return StreamingHttpResponse(pieces())


def state(request):
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR")
    return JsonResponse({**counts, "forwarded": forwarded})


def coach(request):
    with patch("tables.coach.analysis.Analysis") as work:
        for rules in PRESETS.values():
            analyse(rules)
    return JsonResponse({"new analyses": work.call_count})


urlpatterns = [
    path("download/<int:megabytes>", download),
    path("state", state),
    path("coach", coach),
    *site_patterns,
]
