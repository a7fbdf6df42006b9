import errno
import ipaddress
import multiprocessing
import os
import shlex
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from blackjack_site import metrics_folder
from blackjack_site.server import Server, warm_coach
from tables.core import heartbeat
from tables.core.database import empty_write_ahead_log
from tables.core.outages import close_connections
from tables.lobby.presenters.games import warm_edges
from tables.management.options import whole_number
from tables.management.startup import data_location, prepare_data
from tables.models import Player, Round
from tables.play.services import deadlines
from tables.web import network

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
MAX_WORKERS = 64


class Command(BaseCommand):
    help = "Sets up or updates the database, then serves the site."
    requires_system_checks = []  # They run below, once the data folder is known to be usable.

    def add_arguments(self, parser: CommandParser) -> None:
        # Checked in handle(), because argparse would bury the reason under its usage text.
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="IP address to listen on; 0.0.0.0 lets other devices in (default: %(default)s)",
        )
        parser.add_argument("--port", default=8000, help="port to listen on (default: %(default)s)")
        parser.add_argument(
            "--workers",
            default=min(os.cpu_count() or 1, 4),
            help="number of processes (default: one per core, at most 4)",
        )

    @metrics_folder.shared_by_workers()
    def handle(self, *args: Any, **options: Any) -> None:
        host = _address(options["host"])
        port = whole_number("--port", options["port"], 65535)
        workers = whole_number("--workers", options["workers"], MAX_WORKERS)
        _check_free(host, port)  # First, so as not to migrate under a server that is running.
        prepare_data()
        self.check()
        local = ("::1" if host.version == 6 else "127.0.0.1") if host.is_unspecified else str(host)
        url = f"http://[{local}]:{port}/" if host.version == 6 else f"http://{local}:{port}/"
        lines = [f"Blackjack is running at {url} (Ctrl-C stops it)"]
        if settings.SITE_URL:
            lines = [f"Blackjack is running at {settings.SITE_URL.geturl()}/ (Ctrl-C stops it)"]
            lines.append(f"Listening on {host}, port {port}")
        elif host.is_unspecified:
            lines.append(_how_others_reach(host, port))
        network.remember_listening(host, port)
        lines += _beside_other_services()
        lines.append(f"Data: {data_location()}")
        if not Player.objects.filter(is_superuser=True, is_active=True).exists():
            lines.append(f"No admin yet. To make one, run: {_command_line('createsuperuser')}")

        def announce() -> None:
            self.stdout.write("\n".join(lines))
            self.stdout.flush()

        if multiprocessing.get_start_method() == "fork":
            warm_edges()
            warm_coach()  # Once, for all the workers.
        close_connections()  # None may be carried over a fork, nor the pool's threads.
        _check_free(host, port)  # Migrating takes long enough for another server to start.
        Server(str(host), port, workers, local, announce).run()
        with suppress(DatabaseError):  # Or the next start would give these turns their time back.
            heartbeat.beat()
            deadlines.settle_overdue(Round.objects.all(), most=None)
        empty_write_ahead_log()  # A host who now copies the database file gets all of it.


def _address(host: str) -> Address:
    try:
        return ipaddress.ip_address("127.0.0.1" if host == "localhost" else host.strip("[]"))
    except ValueError:
        raise CommandError(
            f"--host must be an IP address such as 127.0.0.1 or 0.0.0.0, not {host!r}."
        ) from None


def _beside_other_services() -> Iterator[str]:
    if proxies := ", ".join(map(str, settings.TRUSTED_PROXIES)):
        if settings.USER_HEADER:
            yield f"Sign-on: by the header {settings.USER_HEADER}, from {proxies}"
        else:
            yield "Sign-on: off, since BLACKJACK_USER_HEADER is not set"
    if settings.METRICS_TOKEN:
        yield f"Metrics: at {settings.SITE_PATH}/metrics"


def _how_others_reach(host: Address, port: int) -> str:
    origin = network.origin_for_others(host, port)
    if not origin:
        return f"Other devices cannot reach it yet: this machine is on no IPv{host.version} network"
    if network.in_container():
        return (
            f"Inside the container's network it is at {origin}/\n"
            "Other devices open the address of the container's host, with the published port"
        )
    return f"Other devices open {origin}/"


def _check_free(host: Address, port: int) -> None:
    """Granian binds with SO_REUSEPORT, so it would quietly share a port with another server."""
    family = socket.AF_INET6 if host.version == 6 else socket.AF_INET
    try:
        socket.create_server((str(host), port), family=family).close()
    except OSError as error:
        problems: dict[int | None, str] = {
            errno.EADDRINUSE: f"Port {port} is in use. Free it, or choose another --port.",
            errno.EACCES: f"You may not use port {port}. Choose a --port above 1023.",
            errno.EADDRNOTAVAIL: f"{host} is not an address of this machine. Check --host.",
        }
        raise CommandError(
            problems.get(error.errno, f"Cannot listen on {host}: {error.strerror}.")
        ) from error


def _command_line(command: str) -> str:
    """What to type in another terminal, which has neither uv's PATH nor our variables."""
    program = Path(sys.argv[0]).absolute()
    if program.suffix == ".py":
        words = [sys.executable, str(program), command]
    elif shutil.which(program.name) == str(program) and not {"UV", "VIRTUAL_ENV"} & {*os.environ}:
        words = [program.name, command]
    else:
        words = [str(program), command]
    if os.environ.get("DATABASE_URL"):  # It holds a password, so it is not spelled out.
        join = subprocess.list2cmdline if os.name == "nt" else shlex.join
        return f"{join(words)}  # with the same DATABASE_URL"
    own_folder = os.environ.get("BLACKJACK_DATA_DIR")
    if os.name == "nt":
        note = " (with the same BLACKJACK_DATA_DIR)" if own_folder else ""
        return subprocess.list2cmdline(words) + note
    prefix = f"BLACKJACK_DATA_DIR={shlex.quote(str(settings.DATA_DIR))} " if own_folder else ""
    return prefix + shlex.join(words)
