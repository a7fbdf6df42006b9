"""What the test process does itself, because each new process would take a second over it."""

import atexit
import pickle
import shutil
import tempfile
from functools import cache
from io import StringIO
from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import connections

from tables.coach.analysis import analyse
from tables.engine import PRESETS
from tests.other_database import on_database_in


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

    faults = StringIO()
    try:
        with django_db_blocker.unblock():
            on_database_in(site.folder, lambda: call_command("audit", stdout=faults))
    except CommandError as error:
        raise AssertionError(f"{error}\n{faults.getvalue()}") from None
