"""Files with a right checksum and wrong contents."""

import gzip
import hashlib
import io
import json

import pytest

from tables.upkeep import UpkeepError, archive
from tables.upkeep.restore import check_migrations

from .helpers import rewritten

HEADER = {
    "format": archive.FORMAT,
    "version": 1,
    "created_at": "x",
    "migrations": [],
    "secret": "x",
}
TABLE = '{"model":"tables.bet","columns":["id","amount"],"rows":1}'


def backup(*lines, **header):
    first = json.dumps(HEADER | header, separators=(",", ":"))
    body = "".join(f"{line}\n" for line in (first, *lines)).encode()
    closing = f'{{"sha256":"{hashlib.sha256(body).hexdigest()}"}}\n'
    return io.BytesIO(gzip.compress(body + closing.encode()))


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([TABLE, " " * 4_000_001], "longer than 4 MB"),
        ([TABLE, "[" * 500_000 + "]" * 500_000], "nested too deeply"),
        ([TABLE, "[1]"], "row 1 of tables.bet is not a list of 2 values"),
        ([TABLE, "7"], "row 1 of tables.bet"),
        ([TABLE], "row 1 of tables.bet"),
        ([TABLE, "[1,2]", "[3,4]"], "does not start with"),
        ([TABLE.replace(":1", ":-1")], "does not start with"),
        (["{}"], "does not start with"),
    ],
)
def test_a_wrong_layout_is_named(lines, cause):
    with pytest.raises(UpkeepError, match=cause):
        archive.verify(backup(*lines))


@pytest.mark.parametrize(
    "header", [{"secret": None}, {"secret": "\ud800"}, {"created_at": 1}, {"migrations": [["a"]]}]
)
def test_a_wrong_header_is_refused(header):
    with pytest.raises(UpkeepError, match="its header"):
        archive.verify(backup(**header))


def test_a_gap_in_the_migrations_is_refused():
    with pytest.raises(UpkeepError, match="lacks the migration"):
        check_migrations({"migrations": [["tables", "0002_presets"]]})


def test_a_value_of_the_wrong_kind_is_refused(saved, site, tmp_path):
    def spoil_a_date(header, entries):
        at = next(
            i for i, e in enumerate(entries) if "model" in e and e["model"] == "tables.player"
        )
        entries[at + 1][entries[at]["columns"].index("joined_at")] = 7

    bad = rewritten(saved.file, tmp_path / "bad", spoil_a_date)
    assert "wrong kind in tables.player" in site.refusal("restore", bad)
