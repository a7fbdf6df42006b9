"""Telling all workers and servers of an outage, also one in which no request failed.

While any table has a deadline, the workers keep writing the time into one row. A gap in those
writes is an outage, since they go on however few requests come.
"""

import threading
import time
from datetime import timedelta

from django.db import Error, close_old_connections
from django.utils import timezone

from tables.models import Heartbeat, Round

from . import outages

SECONDS_BETWEEN_BEATS = 2
RECENT = timedelta(seconds=1)  # Another worker's beat that is this new will do.
LONGEST_GAP = timedelta(seconds=5)
CLOCKS_MAY_DIFFER = timedelta(minutes=1)  # Between servers.

running = False  # Only under `blackjack serve`. Elsewhere a gap would mean nothing.


def start() -> None:
    global running
    running = True
    threading.Thread(target=_keep_beating, name="heartbeat", daemon=True).start()


def beat() -> None:
    """Stores the time. This process and the row both get the later `reachable_since`."""
    if not Round.objects.filter(deadline__isnull=False).exists():
        return
    now, rows = timezone.now(), Heartbeat.objects
    row, _new = rows.get_or_create(
        pk=1, defaults={"beat_at": now, "reachable_since": outages.reachable_since}
    )
    since = max(row.reachable_since, outages.reachable_since)
    if max(since, row.beat_at) > timezone.now() + CLOCKS_MAY_DIFFER:
        # The clock has been set back. No turn would run out until it had caught up again.
        rows.update(beat_at=now, reachable_since=now)
        outages.reachable_since = now
        return
    if now - row.beat_at > LONGEST_GAP:
        since = now
    if since > row.reachable_since:  # First, so that nobody finds the gap closed but not noted.
        rows.filter(reachable_since__lt=since).update(reachable_since=since)
    if now - row.beat_at > RECENT:
        rows.filter(beat_at__lt=now).update(beat_at=now)
    outages.reachable_since = max(since, outages.reachable_since)


def _keep_beating() -> None:
    while True:
        time.sleep(SECONDS_BETWEEN_BEATS)
        try:
            beat()
        except Error:
            outages.note_outage()
            outages.drop_connections()
        close_old_connections()  # As after a request.
