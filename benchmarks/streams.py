"""What open event streams cost the server while nothing happens at their tables."""

import time
from contextlib import suppress

from tests.http_client import NO_ANSWER, PushedStream
from tests.live import stored

from .friends import SEATS, gather
from .processes import Meter, open_files, peak_megabytes, threads
from .report import figure
from .stage import serving

TABLES = 400
STREAMS = TABLES * SEATS
BROWSERS_PATIENCE = 45  # Seconds without an event, after which live.js connects again.
FEW = STREAMS // 100  # Pools may grow a little, but not with the number of streams.


def run(options):
    with serving(options.database) as site:
        hosts = [gather(site.port, number, players=1)[0] for number in range(TABLES)]
        for host in hosts:
            host.headers["Accept-Encoding"] = "gzip"
        before = _threads(site), _database_connections(site)
        streams = {host: [PushedStream(host) for _ in range(SEATS)] for host in hosts}

        meters = Meter(site.pid), Meter(site.postgres_pid)
        seconds = max(options.seconds, BROWSERS_PATIENCE)
        time.sleep(seconds)
        server, postgres = (100 * meter.lap() / seconds for meter in meters)
        after = _threads(site), _database_connections(site)
        peaks = [peak_megabytes(worker) for worker in site.worker_pids()]
        kept = sum(_was_kept_alive(stream) for each in streams.values() for stream in each)
        alive = _count_alive(streams)

    figure("streams that a browser would have kept", kept, at_least=STREAMS, digits=0)
    figure("streams that told of a bet afterwards", alive, at_least=STREAMS, digits=0)
    figure("the server's share of one core", server, "%", at_most=10)
    if site.postgres_pid:
        figure("  with PostgreSQL's CPU", server + postgres, "%")
    for name, without, now in zip(("threads", "database connections"), before, after, strict=True):
        figure(name, now, digits=0)
        figure("  more than without streams", now - without, at_most=FEW, digits=0)
    for number, peak in enumerate(peaks, 1):
        figure(f"peak memory, worker {number}", peak, "MB", at_most=200, digits=0)


def _threads(site):
    return sum(map(threads, site.worker_pids()))


def _database_connections(site):
    if site.database_url:
        sql = "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
        return stored.query(site, sql)[0][0]  # Without the one that asks.
    database = (site.folder / "blackjack.sqlite3").resolve()
    return sum(open_files(worker).count(database) for worker in site.worker_pids())


def _was_kept_alive(stream):
    with suppress(*NO_ANSWER):
        return stream.next_of_any_kind(0.01) == ("keep-alive", "-")
    return False


def _count_alive(streams):
    """A server that had dropped or forgotten its streams would seem cheap."""
    for host in streams:
        host.click()
    alive, end = 0, time.monotonic() + 30
    for host in streams:
        for stream in streams[host]:
            with suppress(*NO_ANSWER):
                pushed = stream.next_event(max(0.01, end - time.monotonic()))
                alive += pushed is not None and pushed.version == host.page.version
    return alive
