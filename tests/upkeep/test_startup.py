import os
import shutil
import socket
import sqlite3
import stat
from contextlib import closing

from .sites import Site, finish


def test_servers_that_start_together_migrate_once_and_share_the_secret(site):
    servers = [site.begin("start") for _ in range(3)]
    (secret,) = {finish(server) for server in servers}
    assert len(secret) > 50
    assert len(site.do("game_names")) == 6
    assert site.folder.exists() == (not site.url)


def test_an_unreachable_database_is_one_line_without_the_password(tmp_path):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{unheard.getsockname()[1]}"
        site = Site(tmp_path / "unused", f"postgres://club:hunter2@{place}/cards")
        line = site.refusal("createsuperuser")
    assert f"Cannot use the PostgreSQL database cards at {place}" in line
    assert "hunter2" not in line


def test_a_database_from_a_newer_release_is_refused(filled_site):
    filled_site.do("come_from_the_future")
    assert "from a newer release" in filled_site.refusal("createsuperuser")


def test_an_sqlite_file_is_copied_before_an_update_and_only_then(saved, sqlite_site, tmp_path):
    shutil.copytree(saved.site.folder, sqlite_site.folder)
    sqlite_site.do("start")
    assert not list(sqlite_site.folder.glob("before-*"))

    sqlite_site.do("go_back_one_migration")
    assert "older release" in sqlite_site.refusal("audit", status=2)
    sqlite_site.run("backup", tmp_path / "file")  # An old database can be saved as it is.
    said = finish(sqlite_site.begin("start"))
    (copy,) = sqlite_site.folder.glob("before-*")
    assert f"is kept at {copy}" in said
    assert os.name != "posix" or stat.S_IMODE(copy.stat().st_mode) == 0o600
    with closing(sqlite3.connect(copy)) as old:
        assert old.execute("SELECT count(*) FROM tables_player").fetchone() == (5,)
        assert not old.execute("SELECT 1 FROM sqlite_master WHERE name='django_session'").fetchall()
