"""Real servers on the run's kind of database. On PostgreSQL they get a cluster of their own."""

import itertools
import os
import shutil
from contextlib import ExitStack, contextmanager

import pytest
from django.db import connection

from tests.http_client import Client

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
    """Makes a site with no players yet, which is not started."""

    def make(**options):
        folder = tmp_path_factory.mktemp("site") / "data"
        if not cluster:
            shutil.copytree(migrated_folder, folder)
        return Site(folder, cluster and cluster.new_database(), **options)

    return make


@pytest.fixture(scope="module")
def running(new_site):
    with new_site(workers=2) as site:
        yield site


@contextmanager
def audited(site):
    earlier = len(site.log)
    yield site
    assert "Traceback" not in site.log[earlier:]
    site.run("audit")


@pytest.fixture
def site(running):
    """A server that the tests of one file share. Its books are audited after each of them."""
    with audited(running):
        yield running


@pytest.fixture
def join():
    """Signs up a new player at a site, and seats them."""
    with ExitStack() as clients:

        def join(site, game="classic"):
            client = clients.enter_context(Client(site.port))
            client.sign_up(f"Player {next(_numbers)}").open(game)
            return client

        yield join
