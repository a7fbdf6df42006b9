"""Real servers on the run's kind of database. On PostgreSQL they get a cluster of their own."""

import itertools
import os
import shutil
from contextlib import ExitStack

import pytest
from django.db import connection

from tests.http_client import Client

from .shortcuts import audit, quick_start
from .site import Postgres, Site

collect_ignore_glob = [] if os.name == "posix" else ["*.py"]
_numbers = itertools.count(1)


@pytest.fixture(scope="session")
def cluster():
    """None on SQLite."""
    if connection.vendor == "sqlite":
        yield None
    else:
        with Postgres() as cluster:
            yield cluster


@pytest.fixture(scope="session")
def new_site(cluster, migrated_folder, tmp_path_factory):
    """Makes a site with no players yet, which is not started. See probe_settings."""

    def make(workers=1, **switches):
        folder = tmp_path_factory.mktemp("site") / "data"
        if not cluster:
            shutil.copytree(migrated_folder, folder)
        url = cluster and cluster.new_database()
        return Site(folder, url, workers=workers, env=quick_start() | switches)

    return make


@pytest.fixture(scope="package")
def running(new_site):
    with new_site(workers=2) as site:
        yield site


@pytest.fixture
def site(running, django_db_blocker):
    """A server that the tests share. Its books are audited after each of them."""
    earlier = len(running.log)
    yield running
    assert "Traceback" not in running.log[earlier:]
    audit(running, django_db_blocker)


@pytest.fixture
def join():
    """Signs up a new player at a site, and seats them."""
    with ExitStack() as clients:

        def join(site, game="classic"):
            client = clients.enter_context(Client(site.port))
            client.sign_up(f"Player {next(_numbers)}").open(game)
            return client

        yield join
