import json
import os
import shutil
import uuid
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from .in_process import InProcessSite
from .sites import Site

SERVER = os.environ.get("TEST_DATABASE_URL", "")


@pytest.fixture
def site_in(django_db_blocker):
    """`site_in(folder)` is a site on SQLite with its data there."""
    with django_db_blocker.unblock():
        yield Site if SERVER else InProcessSite


@pytest.fixture
def sqlite_site(site_in, tmp_path):
    return site_in(tmp_path / "Jürgen's data")


@pytest.fixture
def postgresql_site(tmp_path):
    if not SERVER:
        pytest.skip("needs TEST_DATABASE_URL")
    import psycopg

    name = f"upkeep_{uuid.uuid4().hex}"
    parts = urlsplit(SERVER)
    with psycopg.connect(SERVER, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        yield Site(tmp_path / "unused", f"{parts.scheme}://{parts.netloc}/{name}?{parts.query}")
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def site(request):
    """An empty site on the database that this run is for."""
    return request.getfixturevalue("postgresql_site" if SERVER else "sqlite_site")


@pytest.fixture
def unused_site(site, migrated_folder):
    """A site that nobody has joined. On SQLite, its first start has nothing to migrate."""
    if not site.url:
        shutil.copytree(migrated_folder, site.folder)
    return site


@pytest.fixture
def filled_site(site, saved):
    """A site with players, rounds and matches."""
    if site.url:
        site.do("fill")
    else:
        shutil.copytree(saved.site.folder, site.folder)
    return site


@pytest.fixture(scope="session")
def saved(migrated_folder, once_a_run, tmp_path_factory):
    """A backup of a site on SQLite, and what was in it."""

    def fill_and_back_up(folder):
        source = Site(shutil.copytree(migrated_folder, folder / "data"))
        session_key = source.do("fill")
        source.run("backup", folder / "site.backup")
        facts = {"session_key": session_key, "rows": source.do("rows")}
        (folder / "facts.json").write_text(json.dumps(facts))

    folder = tmp_path_factory.mktemp("saved") / "copy"
    shutil.copytree(once_a_run("saved", fill_and_back_up), folder)
    facts = json.loads((folder / "facts.json").read_text())
    return SimpleNamespace(site=Site(folder / "data"), file=folder / "site.backup", **facts)
