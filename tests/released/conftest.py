"""Today's server on the released data. Each test has its own players, so any order will do."""

import gzip
import os
import shutil
from contextlib import ExitStack, contextmanager

import pytest

from tests.live.shortcuts import audit, quick_start
from tests.live.site import Postgres, Site

from .players import MADE

collect_ignore_glob = [] if os.name == "posix" else ["*.py"]


@contextmanager
def served_and_audited(site, django_db_blocker):
    with site:
        yield site
        assert "Traceback" not in site.log
        audit(site, django_db_blocker)


@pytest.fixture(scope="package")
def upgraded(tmp_path_factory, django_db_blocker):
    """Started on the released data folder."""
    folder = tmp_path_factory.mktemp("upgraded")
    database = gzip.decompress((MADE / "blackjack.sqlite3.gz").read_bytes())
    (folder / "blackjack.sqlite3").write_bytes(database)
    shutil.copy(MADE / "secret_key", folder)
    with served_and_audited(Site(folder, env=quick_start()), django_db_blocker) as site:
        yield site


@pytest.fixture(scope="package")
def restored(tmp_path_factory, django_db_blocker):
    """Restored from the released backup, into the run's kind of database."""
    with ExitStack() as stack:
        url = None
        if os.environ.get("TEST_DATABASE_URL"):
            url = stack.enter_context(Postgres()).new_database()
        site = Site(tmp_path_factory.mktemp("restored"), url, env=quick_start())
        site.run("restore", MADE / "site.backup")
        yield stack.enter_context(served_and_audited(site, django_db_blocker))


@pytest.fixture(params=["upgraded", "restored"])
def site(request):
    return request.getfixturevalue(request.param)
