"""Figures for Prometheus, at /metrics. No label holds anything that a visitor has sent."""

import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from http import HTTPMethod

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from blackjack_site.metrics_folder import FOLDER_VARIABLE
from tables.core import signals
from tables.models import Match, Seat

View = Callable[[HttpRequest], HttpResponse]
CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

THIS_PROCESS = CollectorRegistry()
REQUESTS = Counter(
    "blackjack_requests", "Requests answered", ["route", "method", "status"], registry=THIS_PROCESS
)
REQUEST_SECONDS = Histogram(
    "blackjack_request_seconds", "Time that Django took to answer", ["route"], registry=THIS_PROCESS
)
OPEN_STREAMS = Gauge(
    "blackjack_open_streams", "Event streams", registry=THIS_PROCESS, multiprocess_mode="livesum"
)
ROUNDS = Counter("blackjack_rounds", "Rounds finished", registry=THIS_PROCESS)
WRITE_CONFLICTS = Counter(
    "blackjack_write_conflicts", "Changes that had to start again", registry=THIS_PROCESS
)
FAULTS = Counter("blackjack_faults", "Errors in the log", registry=THIS_PROCESS)


class CountFaults(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        FAULTS.inc()


class OpenInDatabase(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        seats = Seat.objects.filter(left_at=None, table__size__gt=1, table__closed=False)
        with suppress(Error):  # The other figures matter most while the database is away.
            tables = seats.values("table").distinct().count()
            matches = Match.objects.in_time().count()
            yield GaugeMetricFamily("blackjack_open_tables", "Shared tables with players", tables)
            yield GaugeMetricFamily("blackjack_open_matches", "Matches not yet over", matches)


def measure_and_serve(get_response: View) -> View:
    """Middleware. It comes before the host check, since Prometheus asks by address."""
    if not settings.METRICS_TOKEN:
        raise MiddlewareNotUsed
    signals.round_finished.connect(_count_round)
    signals.write_conflict.connect(_count_conflict)
    logging.getLogger().addHandler(_count_faults)

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info == "/metrics":
            return _serve(request)
        started = time.perf_counter()
        response = get_response(request)
        route = _route(request)
        method = request.method if request.method in HTTPMethod.__members__ else "other"
        REQUEST_SECONDS.labels(route).observe(time.perf_counter() - started)
        REQUESTS.labels(route, method, response.status_code).inc()
        return response

    return middleware


def _route(request: HttpRequest) -> str:
    """The pattern, never the address: some addresses let people in."""
    if request.resolver_match:
        return f"/{request.resolver_match.route}"
    if request.path_info == "/healthz":
        return "/healthz"
    return "/static/" if request.path.startswith(settings.STATIC_URL) else "other"


@never_cache
def _serve(request: HttpRequest) -> HttpResponse:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(token, settings.METRICS_TOKEN):
        text = "Send BLACKJACK_METRICS_TOKEN as Authorization: Bearer TOKEN\n"
        return HttpResponse(text, "text/plain", 401, headers={"WWW-Authenticate": "Bearer"})
    counted: Collector = THIS_PROCESS
    if FOLDER_VARIABLE in os.environ:
        counted = MultiProcessCollector(None)  # type: ignore[no-untyped-call]
    return HttpResponse(generate_latest(counted) + generate_latest(OpenInDatabase()), CONTENT_TYPE)


def _count_round(**kwargs: object) -> None:
    ROUNDS.inc()


def _count_conflict(**kwargs: object) -> None:
    WRITE_CONFLICTS.inc()


_count_faults = CountFaults(logging.ERROR)
