"""A new site for each benchmark: `blackjack serve` on loopback, with a database of its own."""

import os
import resource
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager

from tests.live.postgres import Postgres, programs
from tests.live.site import MANAGE, Site

from .players import Failed

WORKERS = min(os.cpu_count(), 4)  # What `serve` chooses by itself.


class Stage(Site):
    postgres_pid = None

    @property
    def pid(self):
        return self.process.pid

    def run_module(self, *arguments):
        """With this site's settings, which the benchmarks' own process never loads."""
        command = [sys.executable, "-m", *arguments]
        subprocess.run(command, env=self.env, check=True)


@contextmanager
def serving(database, *, workers=WORKERS, settings="blackjack_site.settings", program=MANAGE):
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="blackjack-benchmark-"))
        cluster = stack.enter_context(Postgres()) if database == "postgres" else None
        url = cluster.new_database() if cluster else None
        env = {"DJANGO_SETTINGS_MODULE": settings}
        site = Stage(folder, url, workers=workers, env=env, program=program)
        if cluster:
            site.postgres_pid = int((cluster.folder / "data/postmaster.pid").read_text().split()[0])
        try:
            stack.enter_context(site)
            stack.enter_context(_many_sockets())  # Only now: the server must raise its own limit.
            yield site
        except Failed as error:
            error.add_note(f"The server's log ends:\n{site.log[-3000:]}")
            raise


@contextmanager
def _many_sockets():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def database_version(database):
    if database == "sqlite":
        return f"SQLite {sqlite3.sqlite_version}"
    if not programs():
        sys.exit("PostgreSQL is not installed: initdb was not found.")
    return subprocess.check_output([programs() / "postgres", "--version"], text=True).strip()
