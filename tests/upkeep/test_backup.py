import gzip
import io
import json
import os
import shutil
import stat
from pathlib import Path

import pytest

from tables.upkeep import UpkeepError, archive

from . import steps
from .helpers import rewritten
from .sites import ROOT, Site, finish

CHANGED_BY_VOIDING = {"tables.Account", "tables.Bet", "tables.Round", "tables.Transfer"}
CHANGED_IN_MATCHES = {"tables.Entry", "tables.Match", "tables.Table"}
BACK_AGAIN = {
    "statuses": [200],
    "void pages": [302],  # Back to the table.
    "exported": 3,
    "refunds listed": 1,
    "open tables": 2,
    "in play": 0,
    "balance": 102_00,
    "teller": True,
}


def test_a_restored_site_has_every_row_and_its_players_carry_on(saved, site):
    assert site.run("restore", saved.file).splitlines()[-3:] == [
        "Bets returned from unfinished rounds: 5",
        "Duplicate matches ended, since their seeds may be known: 2",
        "Matches at one table that play on: 2",
    ]
    rows = site.do("rows")
    changed = {label for label in rows if rows[label] != saved.rows[label]}
    assert changed == CHANGED_BY_VOIDING | CHANGED_IN_MATCHES
    assert {*saved.rows["tables.Transfer"]} < {*rows["tables.Transfer"]}
    assert site.do("come_back", saved.session_key) == BACK_AGAIN
    assert "No faults in 11 accounts" in site.run("audit")
    assert site.folder.exists() == (not site.url)


def test_the_way_leads_back_from_postgresql(saved, postgresql_site, sqlite_site, tmp_path):
    postgresql_site.run("restore", saved.file)
    postgresql_site.run("backup", tmp_path / "back")
    sqlite_site.run("restore", tmp_path / "back")
    assert sqlite_site.do("come_back", saved.session_key) == BACK_AGAIN


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parent.glob("*.backup")), ids=lambda f: f.name
)
def test_a_backup_of_each_release_still_restores(file, site, db):
    site.run("restore", file)
    assert site.do("tables") == steps.tables()  # As if every migration had been run.
    accounts = {"0.1.0": 3, "0.2.0": 3, "0.3.0": 9}.get(file.stem, 10)
    assert f"No faults in {accounts} accounts" in site.run("audit")


def test_a_released_backup_gets_the_later_presets_beside_its_own_games(site, tmp_path):
    def take_an_address(header, entries):
        games = next(e for e in entries if "model" in e and e["model"] == "tables.houserules")
        entries[entries.index(games) + 1][games["columns"].index("slug")] = "shoe"

    released = Path(__file__).with_name("0.2.0.backup")
    site.run("restore", rewritten(released, tmp_path / "own", take_an_address))
    assert site.do("game_addresses") == ["shoe", "classic", "casino", "shoe-2", "european", "skat"]


LATER_MIGRATION = """
from django.db import migrations, models

def shout(apps, editor):
    apps.get_model("tables", "HouseRules").objects.update(name=models.functions.Upper("name"))
    bets = apps.get_model("tables", "Bet").objects
    bets.filter(pk=1).update(id=-1)  # This leaves deferred checks to run.
    bets.filter(pk=-1).update(id=1)

class Migration(migrations.Migration):
    dependencies = [("tables", {after!r})]
    operations = [{operation}]
"""


def test_a_later_release_migrates_the_rows_of_a_backup(saved, site, tmp_path, monkeypatch):
    folder = shutil.copytree(ROOT / "tables/migrations", tmp_path / "later_migrations")
    after = max(path.stem for path in folder.glob("0*.py"))
    for name, operation in {
        "9001_data": "migrations.RunPython(shout)",
        "9002_field": "migrations.AddField('bet', 'tip', models.IntegerField(db_default=0))",
    }.items():
        (folder / f"{name}.py").write_text(LATER_MIGRATION.format(after=after, operation=operation))
        after = name
    (tmp_path / "later.py").write_text(
        "from blackjack_site.settings import *\nMIGRATION_MODULES = {'tables': 'later_migrations'}"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    later = Site(site.folder, site.url, "later")
    later.run("restore", saved.file)
    assert later.do("game_names")[:3] == ["17+4", "CLASSIC BLACKJACK", "CASINO BLACKJACK"]
    assert "No faults" in later.run("audit")

    later.run("backup", tmp_path / "newer")
    assert "The backup is from a newer release" in site.refusal("restore", tmp_path / "newer")


def test_data_is_replaced_only_when_asked_and_only_by_a_whole_restore(saved, filled_site, tmp_path):
    def orphan_the_bets(header, entries):
        at = next(i for i, e in enumerate(entries) if "model" in e and e["model"] == "tables.bet")
        entries[at + 1][entries[at]["columns"].index("player_id")] = 999

    site = filled_site
    before = site.do("rows")
    assert "Add --replace" in site.refusal("restore", saved.file)
    bad = rewritten(saved.file, tmp_path / "bad", orphan_the_bets)
    assert "refuses a row" in site.refusal("restore", bad, "--replace")
    assert site.do("rows") == before
    site.run("restore", saved.file, "--replace")
    assert site.do("come_back", saved.session_key) == BACK_AGAIN


def test_a_restore_waits_until_the_server_has_stopped(saved, unused_site):
    site = unused_site
    server = site.begin("stay")
    try:
        assert server.stdout.readline() == "started\n"
        if site.url or os.name == "posix":
            assert "Stop it first" in site.refusal("restore", saved.file, "--replace")
    finally:
        finish(server)
    site.run("restore", saved.file)  # No one had joined, so there is nothing to replace.


def test_a_damaged_database_is_set_aside(saved, sqlite_site):
    site = sqlite_site.in_processes()  # One process would refuse to open the file once it had gone.
    site.folder.mkdir()
    (site.folder / "blackjack.sqlite3").write_text("rubbish" * 999)
    assert "not a database" in site.refusal("audit", status=2)
    assert "is damaged. Add --replace" in site.refusal("restore", saved.file)
    site.run("restore", saved.file, "--replace")
    (kept,) = site.folder.glob("damaged-*")
    assert kept.read_text() == "rubbish" * 999


def test_a_bad_file_is_refused_before_anything_is_made(saved, sqlite_site, tmp_path):
    (tmp_path / "cut").write_bytes(saved.file.read_bytes()[:-1])
    assert "damaged" in sqlite_site.refusal("restore", tmp_path / "cut")
    assert "No such file" in sqlite_site.refusal("restore", tmp_path / "missing")
    assert not sqlite_site.folder.exists()


def repacked(change):
    return lambda packed: gzip.compress(change(gzip.decompress(packed)))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda packed: packed[: len(packed) // 2], "damaged"),
        (lambda packed: packed[:3000] + bytes([packed[3000] ^ 1]) + packed[3001:], "damaged"),
        (lambda packed: packed + packed, "damaged"),
        (repacked(lambda text: text.replace(b"12345", b"92345")), "damaged"),
        (repacked(lambda text: text[: text.rindex(b'{"sha256"')]), "damaged"),
        (lambda packed: b"", "not a file made by"),
        (lambda packed: b"SQLite format 3\0", "not a file made by"),
        (lambda packed: gzip.compress(json.dumps({"format": 1}).encode()), "not a file made by"),
    ],
)
def test_a_spoilt_or_foreign_file_does_not_verify(saved, spoil, message):
    with pytest.raises(UpkeepError, match=message):
        archive.verify(io.BytesIO(spoil(saved.file.read_bytes())))


def test_a_later_format_is_not_guessed_at(saved, tmp_path):
    later = rewritten(saved.file, tmp_path / "later", lambda header, _: header.update(version=2))
    with later.open("rb") as file, pytest.raises(UpkeepError, match="newer release"):
        archive.verify(file)


def test_a_backup_is_private_and_overwrites_nothing_unasked(saved, site_in, tmp_path):
    site = site_in(saved.site.folder)
    file = tmp_path / "taken"
    file.write_text("mine")
    assert "add --replace" in site.refusal("backup", file)
    assert file.read_text() == "mine"
    own = site.folder / "blackjack.sqlite3"
    assert "site's own files" in site.refusal("backup", own, "--replace")
    assert "a folder" in site.refusal("backup", tmp_path, "--replace")
    site.run("backup", file, "--replace")
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_bytes().startswith(b"\x1f\x8b")
    assert os.name != "posix" or stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_site_that_is_not_there_is_neither_saved_nor_vouched_for(site, tmp_path):
    assert "There is no site in" in site.refusal("backup", tmp_path / "file")
    assert "There is no site in" in site.refusal("audit", status=2)
    assert list(tmp_path.iterdir()) == []


def test_a_snapshot_neither_stops_a_round_nor_sees_it(filled_site):
    assert filled_site.in_processes().do("play_during_a_snapshot") == [0, 10_00]


FULL_DISK = """
import errno, gzip
from blackjack_site.cli import main
def write(self, line, write=gzip.GzipFile.write):
    if line.startswith(b"["):  # A row, so a query is being read.
        raise OSError(errno.ENOSPC, "No space left on device")
    return write(self, line)
gzip.GzipFile.write = write
main()
"""


def test_a_full_disk_ends_a_backup_with_one_line_and_no_file(filled_site, tmp_path, monkeypatch):
    monkeypatch.setattr("tests.upkeep.sites.COMMAND", FULL_DISK)
    (folder := tmp_path / "backups").mkdir()
    assert "No space left" in filled_site.in_processes().refusal("backup", folder / "site.backup")
    assert list(folder.iterdir()) == []
