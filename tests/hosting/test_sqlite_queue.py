"""The queue for SQLite's writers, on a file of its own whichever database the run uses."""

import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import pytest
from django.db import IntegrityError, OperationalError, connections, transaction
from django.db.utils import ConnectionHandler

from blackjack_site.sqlite import base

fcntl = pytest.importorskip("fcntl")

HOLDER = """
import fcntl, sys
with open(sys.argv[1]) as queue:
    fcntl.flock(queue, fcntl.LOCK_EX)
    print(flush=True)
    sys.stdin.read()
"""


class Database:
    def __init__(self, path):
        self.path, self.queue = path, path.with_name(f"{path.name}-queue")

    @contextmanager
    def connected(self):
        """This thread's connection, under the alias `queued`."""
        options = {"transaction_mode": "IMMEDIATE", "init_command": "PRAGMA journal_mode=WAL"}
        settings = {"ENGINE": "blackjack_site.sqlite", "NAME": self.path, "OPTIONS": options}
        connection = ConnectionHandler({"default": {}, "queued": settings})["queued"]
        connections["queued"] = connection
        try:
            yield connection
        finally:
            connection.close()
            del connections["queued"]

    def run(self, sql):
        with connections["queued"].cursor() as cursor:
            return cursor.execute(sql).fetchall()

    def add_one(self):
        with transaction.atomic("queued"):
            self.run(f"UPDATE counter SET n = {self.count() + 1}")

    def count(self):
        return self.run("SELECT n FROM counter")[0][0]

    def queue_is_free(self):
        with self.queue.open() as file, suppress(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
        return False


@pytest.fixture
def database(tmp_path, django_db_blocker):
    database = Database(tmp_path / "test.sqlite3")
    with django_db_blocker.unblock(), database.connected():
        database.run("CREATE TABLE counter (n INTEGER PRIMARY KEY)")
        database.run("CREATE TABLE child (n REFERENCES counter DEFERRABLE INITIALLY DEFERRED)")
        database.run("INSERT INTO counter VALUES (0)")
        yield database


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(base, "PATIENCE", 0.2)
    monkeypatch.setattr(base, "SHORT_PATIENCE", 0.01)


def test_writers_in_many_threads_all_get_their_turn(database):
    def write(_):
        with database.connected():
            for _ in range(10):
                database.add_one()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(write, range(6)))
    assert database.count() == 60


def test_the_turn_lasts_until_the_outermost_transaction_has_committed(database):
    seen = []
    with transaction.atomic("queued"):
        transaction.on_commit(lambda: seen.append(database.queue_is_free()), "queued")
        database.add_one()
        assert not database.queue_is_free()
    assert seen == [True]


def test_a_failed_commit_frees_the_queue(database):
    with pytest.raises(IntegrityError), transaction.atomic("queued"):
        database.run("INSERT INTO child VALUES (7)")
        database.run("UPDATE counter SET n = 1")  # Reached: the key is only checked at the end.
        reached = database.count()
    assert (reached, database.count(), database.queue_is_free()) == (1, 0, True)


def test_a_rollback_frees_the_queue(database):
    with pytest.raises(KeyboardInterrupt), transaction.atomic("queued"):
        raise KeyboardInterrupt
    assert database.queue_is_free()


def test_a_failed_lone_write_frees_the_queue(database):
    with pytest.raises(IntegrityError):
        database.run("INSERT INTO counter VALUES (0)")
    assert database.queue_is_free()


def test_closing_in_a_transaction_frees_the_queue(database):
    with transaction.atomic("queued"):
        connections["queued"].close()
        assert database.queue_is_free()


def test_a_stuck_holder_is_given_up_on_and_a_dead_one_frees_the_queue(database, hurried):
    command = [sys.executable, "-c", HOLDER, database.queue]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        before = set(threading.enumerate())
        for write in [database.add_one, lambda: database.run("DELETE FROM counter")] * 3:
            with pytest.raises(OperationalError, match="another writer has held it"):
                write()
        assert database.count() == 0  # Readers do not queue.
        [waiter] = set(threading.enumerate()) - before
        holder.kill()
    waiter.join()
    assert database.queue_is_free()
    database.add_one()
    assert database.count() == 1


def test_after_one_wait_in_vain_behind_another_program_the_next_are_short(database, hurried):
    waits = []
    connections["queued"].connection.set_trace_callback(waits.append)
    with closing(sqlite3.connect(database.path)) as outsider:
        outsider.execute("BEGIN IMMEDIATE")
        for _ in range(2):
            with pytest.raises(OperationalError, match="locked"):
                database.add_one()
            assert database.queue_is_free()
    milliseconds = [int(sql.partition("=")[2]) for sql in waits if "busy_timeout" in sql]
    first, restored, second, _ = milliseconds
    assert second <= 10 and first <= 200 and restored == 5000
    database.add_one()
    assert database.count() == 1


def test_nothing_is_written_to_a_file_that_has_gone_and_no_empty_one_takes_its_place(database):
    away = database.path.rename(database.path.with_name("away"))
    with pytest.raises(OperationalError, match="has gone"):
        database.add_one()
    connections["queued"].close_if_unusable_or_obsolete()
    with pytest.raises(OperationalError, match="has gone"):
        database.count()
    assert not database.path.exists()
    away.rename(database.path)
    database.add_one()
    assert database.count() == 1
