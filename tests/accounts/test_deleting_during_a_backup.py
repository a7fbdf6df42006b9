import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from tests.helpers import delete_player


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite has this log.")
def test_the_checkpoint_hardly_waits_for_a_reader(transactional_db, player):
    waits = []

    def note_the_wait(execute, sql, *args):
        if "wal_checkpoint" in sql:
            waits.extend(connection.connection.execute("PRAGMA busy_timeout").fetchone())
        return execute(sql, *args)

    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT count(*) FROM tables_player").fetchone()
        with connection.execute_wrapper(note_the_wait):
            delete_player(player)
    assert waits == [100]
    assert connection.connection.execute("PRAGMA busy_timeout").fetchone() == (5000,)
