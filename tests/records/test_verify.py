import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tables.play.services import bets_and_moves
from tests.helpers import move, play_round, rig, table_of
from tests.reference import SHOE_VECTORS, SHUFFLE_VECTORS

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "tests/data/history-v1.json"


@pytest.fixture
def document():
    return json.loads(SAMPLE.read_text(encoding="utf-8"))


def test_what_the_site_exports_verifies(owner, player, verify, real_shuffle):
    play_round(player, "T T", "stand", bet=500, slug="17-und-4")
    round_ = play_round(player, "T A T 6 T T", "insure split stand double", slug="casino")
    assert verify(owner.get("/history.json").getvalue())[1].startswith("2 rounds verified")
    assert verify(owner.get(round_.get_absolute_url() + "record.json").getvalue())[0] == 0


def test_it_needs_no_data_folder(tmp_path):
    env = os.environ | {"BLACKJACK_DATA_DIR": str(tmp_path / "none")}
    env["DJANGO_SETTINGS_MODULE"] = "blackjack_site.settings"
    subprocess.run([sys.executable, ROOT / "manage.py", "verify", SAMPLE], env=env, check=True)
    assert not (tmp_path / "none").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_saved_again_verifies_the_same(document, verify, encoding):
    text = json.dumps(document, indent=4, sort_keys=True, ensure_ascii=False)
    assert "Glück" in text
    assert verify(text.replace("\n", "\r\n").encode(encoding)) == verify(document)
    assert verify(document)[0] == 0


def test_whole_numbers_saved_with_a_decimal_point_verify_the_same(document, verify):
    with_points = json.loads(SAMPLE.read_bytes(), parse_int=float)
    assert verify(with_points) == verify(document)


def test_numbers_saved_as_text_are_named_as_the_cause(verify):
    as_text = json.loads(SAMPLE.read_bytes(), parse_int=str)
    for document, status in [(as_text, 2), (as_text | {"version": 1}, 1)]:
        code, output = verify(document)
        assert code == status
        assert "saved as text" in output
        assert "update" not in output


def test_a_reader_that_stops_early_causes_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "blackjack_site.settings"}
    command = [sys.executable, ROOT / "manage.py", "verify", SAMPLE]
    result = subprocess.run(command, env=env, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.parametrize("export", ["/history.json", "/rounds/{}/record.json"])
def test_exports_are_ascii_so_that_no_editor_changes_a_seed(owner, player, verify, export):
    seed = "Glu\u0308ck 🍀"  # An editor might join the u and its dots.
    table = table_of(player)
    rig(table, "T T T 9", client_seed=seed)
    round_id = table.rounds.get().pk
    bets_and_moves.place_bet(table.pk, player, round_id, 10_00, seed)
    move(table, player, "stand")
    data = owner.get(export.format(round_id)).getvalue()
    assert data.isascii()
    assert json.loads(data)["rounds"][0]["seats"][0]["client_seed"] == seed
    assert verify(data)[0] == 0


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (("dealer", 0), "XX", "the dealer's hand"),
        (("seats", 0, "hands", 0, 0), "XX", "seat 1's cards"),
        (("moves", 0), "split", "move 1 is illegal"),
        (("moves",), [], "moves end before"),
        (("server_seed",), "0" * 64, "does not match the commitment"),
        (("commitment",), "0" * 64, "does not match the commitment"),
        (("seats", 0, "client_seed"), "other", "cards|hand"),
        (("seats", 0, "payout"), 1, "payout"),
        (("seats", 0, "bet"), 5000, "stakes"),
        (("seats", 0, "bet"), 7, "multiple of 50"),
        (("transfers", 0, "amount"), 1, "transfers"),
        (("rules", "decks"), 2, "not the rules of"),
        (("rules", "blackjack_pays"), "1/0", "blackjack_pays must be"),
        (("seat",), 3, "no seat"),
        (("seats",), 5, "wrong kind"),
        (("rules",), {}, "is missing"),
    ],
)
def test_one_change_fails_and_names_the_round(document, verify, path, value, words):
    place = changed = document["rounds"][0]
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    code, output = verify(document)
    assert code == 1
    assert re.search(rf"Round {changed['id']} .*({words})", output)
    assert "1 of 3 rounds failed" in output


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b'{"format": "blackjack-rounds", "version": 1, "rounds": [{"id": "', "cut off"),
        (b"<!doctype html>", "a web page"),
        (b"\x89PNG\r\n", "not text in UTF-8"),
        ('{"client_seed": "Glück"}'.encode("cp1252"), "Save it as UTF-8"),
        (b'{\n"format": }', "line 2, column 11"),
        (b"[]", "no record"),
        pytest.param(b"[" * 100_000, "no record", id="deep nesting"),
        pytest.param(b"9" * 5000, "no record", id="huge number"),
        (b'{"name": "x"}', "no record"),
        (b'{"format": "blackjack-rounds", "version": 2, "rounds": []}', "version 2"),
        (b'{"format": "blackjack-rounds", "rounds": []}', "version is missing"),
    ],
)
def test_another_kind_of_file_gets_a_clear_message(verify, data, words):
    code, output = verify(data)
    assert code == 2
    assert words in output


def run_the_script_in_the_docs(vector, *more):
    docs = (ROOT / "docs/fairness.md").read_text(encoding="utf-8")
    script = re.search(r"```python\n(.*?)```", docs, re.DOTALL)[1]
    arguments = [vector["server_seed"], vector["client_seed"], str(vector["decks"]), *more]
    return subprocess.check_output([sys.executable, "-I", "-c", script, *arguments], text=True)


@pytest.mark.parametrize("vector", SHOE_VECTORS)
def test_the_script_in_the_docs_reproduces_a_shoe(vector):
    output = run_the_script_in_the_docs(vector, vector["pack"], *vector["seen"].split())
    assert f"cards: {vector['first_cards']}" in output


@pytest.mark.parametrize("vector", SHUFFLE_VECTORS)
def test_the_script_in_the_docs_reproduces_a_deck(vector):
    output = run_the_script_in_the_docs(vector)
    assert output.startswith(f"commitment: {vector['commitment']}\ncards: {vector['first_cards']}")


def test_a_huge_file_is_refused(monkeypatch):
    monkeypatch.setattr("tables.records.read.MAX_BYTES", 1000)
    with pytest.raises(CommandError, match="too large"):
        call_command("verify", SAMPLE)


def test_a_file_of_countless_values_is_refused(verify):
    code, message = verify(b"[" * 20_000_001)
    assert code == 2
    assert "too large" in message
