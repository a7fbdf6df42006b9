"""How long a newcomer waits while other visitors hold connections and do nothing with them."""

import socket
import time
from contextlib import ExitStack

from tests.http_client import NO_ANSWER, Client

from .players import HEADERS, Failed
from .processes import Meter, peak_megabytes
from .report import figure, line
from .scale import download, fill
from .stage import serving

ROUNDS = 50_000  # A tenth are in the export, which must be too large for the buffers on its way.
EXPORT = "/history.json"
NEWCOMERS = 10
PATIENCE = 5  # Seconds.
ESTABLISHED = b"\x01"  # The first byte of Linux's TCP_INFO is the connection's state.


def run(options):
    with serving(options.database) as site:
        player = fill(site, ROUNDS, ROUNDS // 10)
        export = download(player, EXPORT)
        figure("the download's size", len(export.text.encode()) / 1e6, "MB")
        headers = f"Host: 127.0.0.1:{site.port}\r\nCookie: {player.cookie_header}\r\n"
        half_a_form = (
            f"POST {player.table} HTTP/1.1\r\n{headers}Content-Length: 1000\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n\r\nmove=deal&bet="
        )
        _beside(site, 100, "stalled uploads", half_a_form)
        _beside(site, 5000, "idle connections", "")
        _beside(site, 20, "stalled downloads", f"GET {EXPORT} HTTP/1.1\r\n{headers}\r\n")
        peak = max(map(peak_megabytes, site.worker_pids()))
        figure("peak memory of a worker", peak, "MB", digits=0)


def _beside(site, count, name, message):
    """So many visitors send this message, and then neither send nor read."""
    title = f"slowest answer beside {count:,} {name}"
    with ExitStack() as stack:
        try:
            held = [stack.enter_context(_stall(site.port, message)) for _ in range(count)]
            _until_quiet(site)
            waits = [_newcomer(site.port) for _ in range(NEWCOMERS)]
        except (Failed, *NO_ANSWER) as error:
            line(title, "none", f"MISSED: {error}")
            return
        states = [each.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 1) for each in held]
    figure(title, 1000 * max(waits), "ms", at_most=1000, digits=0)
    figure("  of them still connected", states.count(ESTABLISHED), digits=0)


def _stall(port, message):
    connection = socket.socket()
    connection.settimeout(PATIENCE)
    # As on a real network. With loopback's large packets, the kernel would buffer megabytes.
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1400)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.connect(("127.0.0.1", port))
    connection.sendall(message.encode())
    return connection


def _until_quiet(site):
    """A download has stalled only once the server has filled the buffers."""
    meter, end = Meter(site.pid), time.monotonic() + PATIENCE
    while time.monotonic() < end:
        time.sleep(0.5)
        if meter.lap() < 0.05:
            return


def _newcomer(port):
    """Seconds to connect and get the front page."""
    start = time.monotonic()
    with Client(port, headers=HEADERS, patience=PATIENCE) as browser:
        if (status := browser.get("/").status) != 200:
            raise Failed(f"status {status}")
    return time.monotonic() - start
