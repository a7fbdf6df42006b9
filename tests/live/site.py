"""A real `blackjack serve` on a free loopback port. Needs no Django set-up in the caller."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from tests.http_client import PATIENCE

from .postgres import Postgres, free_port

__all__ = ["MANAGE", "PATIENCE", "Postgres", "Site", "environment", "free_port", "wait_until"]

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]


def environment(**variables):
    """Without the settings of whoever runs this, and above all without their database."""
    theirs = ("BLACKJACK_", "DJANGO_", "DATABASE_URL")
    return {name: v for name, v in os.environ.items() if not name.startswith(theirs)} | variables


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"{condition.__qualname__} never came true")
        time.sleep(0.02)
    return result


class Site:
    """`with Site(folder) as site:` serves. The port stays the same over restarts."""

    def __init__(self, folder, database_url=None, *, workers=1, env=None, program=MANAGE):
        self.program = program
        self.folder, self.database_url, self.workers = Path(folder), database_url, workers
        self.env = environment(BLACKJACK_DATA_DIR=str(folder)) | (env or {})
        if database_url:
            self.env["DATABASE_URL"] = database_url
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self._output = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()

    @property
    def log(self):
        """What the server has printed since its last start."""
        descriptor = self._output.fileno()
        return os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode(errors="replace")

    def start(self):
        if self._output:
            self._output.close()
        self._output = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            [*self.program, "serve", f"--port={self.port}", f"--workers={self.workers}"],
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=self._output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        try:
            wait_until(lambda: "is running" in self.log or self.process.poll() is not None)
            if self.process.poll() is not None:
                raise RuntimeError(f"The server did not start:\n{self.log}")
        except BaseException:
            self.kill()
            raise
        return self

    def stop(self):
        """As a service manager would. Returns the exit status."""
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def kill(self):
        """kill -9, for the server and all its workers at once."""
        if self.process is None or self.process.returncode is not None:
            return
        for pid in [self.process.pid, *self.worker_pids()]:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self.process.wait()
        wait_until(self._port_is_closed)

    def worker_pids(self):
        """The other processes in the server's session. Empty where there is no /proc."""
        found = []
        for path in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if os.getsid(pid := int(path.name)) == self.process.pid != pid:
                    found.append(pid)
        return found

    def run(self, *arguments, check=True, timeout=PATIENCE):
        """A `blackjack` command on this site's data, whether or not it is being served."""
        done = subprocess.run(
            [*self.program, *map(str, arguments)],
            env=self.env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=timeout,
        )
        if check and done.returncode:
            raise RuntimeError(f"{arguments} gave {done.returncode}:\n{done.stdout}{done.stderr}")
        return done

    def _port_is_closed(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) != 0
