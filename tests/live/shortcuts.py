"""What the test process does itself, because each new process would take a second over it."""

import atexit
import pickle
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from io import StringIO
from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import connections

from tables.coach.analysis import analyse
from tables.engine import PRESETS


@cache
def quick_start():
    """The variables with which a server loads the presets' analyses instead of working them out."""
    folder = tempfile.mkdtemp(prefix="blackjack-analyses-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    file = Path(folder, "analyses")
    file.write_bytes(pickle.dumps({each.rules: each for each in map(analyse, PRESETS.values())}))
    return {"DJANGO_SETTINGS_MODULE": "tests.live.probe_settings", "PROBE_ANALYSES": str(file)}


def audit(site, django_db_blocker):
    """Run `blackjack audit` on the site's data. On SQLite, that needs only a thread."""
    if site.database_url or connections["default"].vendor != "sqlite":
        site.run("audit")
        return

    def run():
        connection = connections["default"] = connections["default"].copy()
        connection.settings_dict["NAME"] = site.folder / "blackjack.sqlite3"
        try:
            call_command("audit", stdout=(faults := StringIO()))
        except CommandError as error:
            raise AssertionError(f"{error}\n{faults.getvalue()}") from None
        finally:
            connection.close()

    with django_db_blocker.unblock(), ThreadPoolExecutor(1) as thread:
        thread.submit(run).result()
