"""Starting the site, mostly as real processes on loopback."""

import errno
import itertools
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from functools import partial

import pytest
from django.core.management import CommandError, call_command

from blackjack_site.data import secret_in_folder
from blackjack_site.server import LockFreeEvent
from tables.core.database import on_postgresql
from tables.management.commands.serve import _command_line
from tables.management.startup import prepare_data
from tests.http_client import Client
from tests.live.shortcuts import quick_start
from tests.live.site import MANAGE, PATIENCE, environment, free_port

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and permissions")
sqlite_only = pytest.mark.skipif(on_postgresql(), reason="PostgreSQL needs no data folder")


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def folder(tmp_path, settings):
    settings.DATA_DIR = tmp_path / "Jürgen's data"
    return settings.DATA_DIR


@pytest.fixture
def on_hangup():
    """A server inherits this, and the tests may themselves be running under nohup."""
    before = signal.getsignal(signal.SIGHUP)
    yield partial(signal.signal, signal.SIGHUP)
    signal.signal(signal.SIGHUP, before)


@contextmanager
def started(folder, *arguments, **variables):
    with subprocess.Popen(
        [*MANAGE, *map(str, arguments)],
        env=environment(BLACKJACK_DATA_DIR=str(folder), **variables),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as process:

        def kill():
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)

        watchdog = threading.Timer(PATIENCE, kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            kill()


def get(port, path):
    with Client(port) as client:
        page = client.get(path)
    return page.status, page.text


@posix_only
def test_first_start_sets_up_everything_and_the_second_keeps_it(folder, port):
    with started(folder, "serve", "--port", port) as server:
        address, data, hint = (server.stdout.readline() for _ in range(3))
        assert f"http://127.0.0.1:{port}/" in address
        assert data == f"Data: {folder}\n"
        assert get(port, "/admin/login/")[0] == get(port, "/static/css/site.css")[0] == 200
        status, page = get(port, "/nowhere/")
        assert status == 404 and "DEBUG" not in page
        for path in (folder, *folder.iterdir()):
            assert path.stat().st_mode & 0o077 == 0, path
        secret = (folder / "secret_key").read_text()

        with pytest.raises(CommandError, match=f"Port {port} is in use"):
            call_command("serve", port=port)

        make_admin = hint.partition("run: ")[2].strip() + " --noinput --name Boss"
        variables = environment(DJANGO_SUPERUSER_PASSWORD="a long passphrase")
        subprocess.run(make_admin, shell=True, check=True, env=variables, cwd=folder.parent)
        server.terminate()
        assert server.wait() == 0

    with started(folder, "serve", "--port", port, "--host", "localhost", **quick_start()) as server:
        assert "running" in server.stdout.readline()
        os.killpg(server.pid, signal.SIGINT)  # Ctrl-C
        assert server.stdout.read() == f"Data: {folder}\n"
        assert server.wait() == 0
    assert (folder / "secret_key").read_text() == secret


@pytest.mark.parametrize("line", range(1, 13))
def test_ctrl_c_stops_the_wait_between_any_two_of_its_lines(line):
    """A trace function stands in for the signal's handler: both run in the waiting thread."""
    event, lines = LockFreeEvent(), itertools.count(1)

    def interrupt(frame, kind, argument):
        if kind == "line" and next(lines) == line:
            event.set()
        return interrupt

    def wait():
        sys.settrace(interrupt)
        event.wait()

    waiting = threading.Thread(target=wait, daemon=True)
    waiting.start()
    waiting.join(PATIENCE)
    assert not waiting.is_alive()


@posix_only
@pytest.mark.parametrize("name", ["SIGKILL", "SIGHUP"])
def test_workers_do_not_outlive_the_server(migrated_folder, folder, port, on_hangup, name):
    shutil.copytree(migrated_folder, folder)
    on_hangup(signal.SIG_DFL)
    with started(folder, "serve", "--port", port, "--workers", 2, **quick_start()) as server:
        assert "running" in server.stdout.readline()
        server.send_signal(getattr(signal, name))
        # The output ends when the last worker has gone; the watchdog would hide a survivor.
        reader = threading.Thread(target=server.stdout.read)
        reader.start()
        reader.join(PATIENCE / 2)
        assert not reader.is_alive()


@posix_only
def test_under_nohup_the_server_outlives_its_terminal(migrated_folder, folder, port, on_hangup):
    shutil.copytree(migrated_folder, folder)
    on_hangup(signal.SIG_IGN)
    with started(folder, "serve", "--port", port, "--workers", 1, **quick_start()) as server:
        assert "running" in server.stdout.readline()
        server.send_signal(signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            server.wait(1)
        assert get(port, "/healthz")[0] == 200


@posix_only
def test_runserver_works_on_a_fresh_folder(folder, port):
    with started(folder, "runserver", "--noreload", port, **quick_start()) as server:
        while server.poll() is None:
            with suppress(ConnectionError):
                assert get(port, "/")[0] == 200
                return
            time.sleep(0.1)
        pytest.fail(server.stdout.read())


@posix_only
def test_a_folder_that_cannot_be_made_gets_one_line(folder, port):
    folder.write_text("a file")
    with started(folder / "below", "serve", "--port", port) as server:
        [line] = server.stdout.readlines()
        assert server.wait() == 1
    assert f"Cannot keep data in {folder / 'below'}: Not a directory" in line


@posix_only
def test_a_damaged_database_gets_one_line_and_is_left_alone(folder, port):
    folder.mkdir()
    (folder / "blackjack.sqlite3").write_text("not SQLite " * 100)
    with started(folder, "serve", "--port", port) as server:
        [line] = server.stdout.readlines()
    assert "file is not a database" in line
    assert (folder / "blackjack.sqlite3").read_text() == "not SQLite " * 100


@sqlite_only
def test_a_read_only_database_is_named(folder, monkeypatch):
    folder.mkdir()
    (folder / "blackjack.sqlite3").touch()
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # Root could write to any file.
    with pytest.raises(CommandError, match=r"blackjack\.sqlite3 is read-only"):
        prepare_data()


@sqlite_only
def test_an_empty_secret_is_never_used(folder):
    folder.mkdir()
    (folder / "secret_key").write_text("\n")
    with pytest.raises(CommandError, match="secret_key is empty"):
        prepare_data()


@pytest.mark.parametrize(
    ("option", "value"),
    [("--port", value) for value in ("0", "-1", "65536", "http", "80.5", "", "²")]
    + [("--workers", value) for value in ("0", "65", "many")]
    + [("--host", value) for value in ("", "127.0.0.1:80", "http://localhost", "300.1.1.1")],
)
def test_a_bad_option_is_named_before_anything_is_made(folder, option, value):
    with pytest.raises(CommandError, match=f"^{option} must be .*, not '{value}'.$"):
        call_command("serve", f"{option}={value}")
    assert not folder.exists()


@pytest.mark.parametrize(
    ("code", "message"),
    [(errno.EACCES, "may not use port"), (errno.EADDRNOTAVAIL, "not an address of this machine")],
)
def test_a_refused_address_is_explained(monkeypatch, port, code, message):
    def refuse(*args, **kwargs):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(CommandError, match=message):
        call_command("serve", port=port)


@posix_only
@pytest.mark.parametrize("under_uv", [False, True])
def test_the_admin_hint_leaves_out_the_path_only_where_a_new_shell_has_it(
    tmp_path, monkeypatch, under_uv
):
    program = tmp_path / "blackjack"
    program.touch(mode=0o700)
    monkeypatch.setattr(sys, "argv", [str(program), "serve"])
    monkeypatch.setenv("PATH", str(tmp_path))
    for name in ("UV", "VIRTUAL_ENV", "BLACKJACK_DATA_DIR", "DATABASE_URL"):
        monkeypatch.delenv(name, raising=False)
    if under_uv:
        monkeypatch.setenv("UV", "uv")
    assert _command_line("x") == (f"{program} x" if under_uv else "blackjack x")


def test_each_folder_gets_its_own_secret_even_without_hard_links(tmp_path, monkeypatch):
    def no_links(source, target):
        raise OSError(errno.EPERM, "Operation not permitted")

    first = secret_in_folder(tmp_path / "a")
    monkeypatch.setattr(os, "link", no_links)
    second = secret_in_folder(tmp_path / "b")
    assert first != second and len(second) >= 50
    assert [path.read_text() for path in (tmp_path / "b").iterdir()] == [second]


def test_processes_that_start_together_agree_on_the_secret(tmp_path, monkeypatch):
    link = os.link

    def overtaken(source, target):
        target.write_text("the other's secret")
        link(source, target)

    monkeypatch.setattr(os, "link", overtaken)
    assert secret_in_folder(tmp_path) == "the other's secret"
