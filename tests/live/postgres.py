"""A throw-away PostgreSQL on loopback, with its default durability.

`python -m tests.live.postgres COMMAND...` runs a command with TEST_DATABASE_URL set to one.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def programs():
    """The folder of PostgreSQL's programs, or None. Debian keeps them off the PATH."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((path.parent for path in debian), key=lambda p: float(p.parent.name), default=None)


class Postgres:
    """`with Postgres() as cluster: url = cluster.new_database()`"""

    def __init__(self):
        self.port = free_port()
        self._password = secrets.token_hex(16)
        self._owner = {}

    def __enter__(self):
        if not programs():
            raise FileNotFoundError("PostgreSQL is not installed: initdb was not found.")
        self.folder = Path(tempfile.mkdtemp(prefix="blackjack-postgres-"))
        try:
            self._create()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        try:
            self.stop()
        finally:
            shutil.rmtree(self.folder)

    def url(self, database="postgres"):
        return f"postgres://blackjack:{self._password}@127.0.0.1:{self.port}/{database}"

    def execute(self, sql):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(sql)

    def new_database(self):
        """Returns its URL."""
        name = f"site_{secrets.token_hex(4)}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log=log")

    def stop(self):
        """As abruptly as a crash: the next start recovers from the write-ahead log."""
        if (self.folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def _create(self):
        (self.folder / "password").write_text(self._password)
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self._owner = {"user": "postgres", "group": "postgres", "extra_groups": []}
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, "postgres", "postgres")
        login = ["--username=blackjack", "--pwfile=password", "--auth=scram-sha-256"]
        self._run("initdb", *login, "--encoding=UTF8", "--locale=C", "--no-sync")
        with (self.folder / "data" / "postgresql.conf").open("a") as conf:
            conf.write(f"listen_addresses = '127.0.0.1'\nport = {self.port}\n")
            conf.write("unix_socket_directories = ''\n")

    def _run(self, program, *arguments):
        done = subprocess.run(
            [programs() / program, "--pgdata=data", *arguments],
            cwd=self.folder,
            env={name: value for name, value in os.environ.items() if not name.startswith("PG")},
            capture_output=True,
            text=True,
            **self._owner,
        )
        if done.returncode:
            log = self.folder / "log"
            raise RuntimeError(done.stderr + (log.read_text()[-2000:] if log.exists() else ""))


def main(command):
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # So that the cluster is stopped.
    with Postgres() as cluster:
        return subprocess.call(command, env=os.environ | {"TEST_DATABASE_URL": cluster.url()})


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
