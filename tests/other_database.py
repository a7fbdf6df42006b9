"""Work on another site's SQLite database, without the half second that a new process takes."""

from concurrent.futures import ThreadPoolExecutor

from django.db import connections


def on_database_in(folder, work):
    """Returns `work()`. It runs in a thread, because each thread has connections of its own."""

    def run():
        connection = connections["default"] = connections["default"].copy()
        connection.settings_dict["NAME"] = folder / "blackjack.sqlite3"
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run).result()
