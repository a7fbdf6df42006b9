"""Real ways to take a site's database away. None rests on permissions, which root would ignore."""

import fcntl
import resource
from contextlib import contextmanager

import pytest

from . import stored


@contextmanager
def file_gone(site, cluster):
    """As when a volume is unmounted."""
    away = site.folder.rename(site.folder.with_name("away"))
    try:
        yield
    finally:
        away.rename(site.folder)


@contextmanager
def disk_full(site, cluster):
    """The system refuses the workers any write past the start of a file."""
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux")
    limits = {pid: resource.prlimit(pid, resource.RLIMIT_FSIZE) for pid in site.worker_pids()}
    try:
        for pid, (_, hard) in limits.items():
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (4096, hard))
        yield
    finally:
        for pid, limit in limits.items():
            resource.prlimit(pid, resource.RLIMIT_FSIZE, limit)


@contextmanager
def locked_by_another_program(site, cluster):
    with stored.connect(site) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def writer_stuck(site, cluster):
    with (site.folder / "blackjack.sqlite3-queue").open() as queue:
        fcntl.flock(queue, fcntl.LOCK_EX)
        yield


@contextmanager
def server_crashed(site, cluster):
    cluster.stop()
    try:
        yield
    finally:
        cluster.start()


@contextmanager
def read_only(site, cluster):
    """As after a failover to a standby. Its connections outlast the outage, and stay read-only."""
    name = site.database_url.rpartition("/")[2]
    cluster.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    try:
        sessions = f"pg_stat_activity WHERE datname = '{name}'"
        cluster.execute(f"SELECT pg_terminate_backend(pid, 60000) FROM {sessions}")
        yield
    finally:
        cluster.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")


@contextmanager
def tables_locked(site, cluster):
    with stored.connect(site) as connection:
        connection.execute("LOCK TABLE tables_round")
        yield


OUTAGES = {
    "sqlite": [file_gone, disk_full, locked_by_another_program, writer_stuck],
    "postgresql": [server_crashed, read_only, tables_locked],
}
