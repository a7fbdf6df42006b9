"""`blackjack arena`, with real processes."""

import json
import shlex
import subprocess
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.live.site import MANAGE, environment
from tests.markup import one

from .examples import examples

STANDS = "def move(view):\n    return 'stand' if 'stand' in view.moves else 'decline'\n"
FAULTS = {
    "typo": ("def move(view)\n", "typo.py, line 1: SyntaxError"),
    "imports": ("\nimport no_such_module\n", "imports.py, line 2: ModuleNotFoundError"),
    "card": ("def move(view):\n    view.upcard < 7\n", "A card’s number is its .value"),
    "random": ("", "random.py: it has no function move(view)"),
    "raises": (
        "def move(view):\n    raise ValueError('two\\nlines')\n",
        "line 2: ValueError: two lines",
    ),
    "forgets": (
        "\ndef move(view):\n    'hit'\n",
        "line 2: move() returned None (is a return missing?)",
    ),
    "splits": (
        "def move(view):\n    return 'split'\n",
        "returned 'split', but view.moves has only: hit, stand",
    ),
    "bets": (
        f"{STANDS}def bet(view):\n    return 5\n",
        "line 3: bet() returned 5, but a bet is from 100",
    ),
    "exits": ("import sys\ndef move(view):\n    sys.exit()\n", "exits.py, line 3: it exited"),
    "dies": ("import os\ndef move(view):\n    os._exit(0)\n", "dies.py: it exited or crashed"),
    "hangs": ("def move(view):\n    while True: pass\n", "hangs.py, line 2: it took over 1 second"),
}


@pytest.fixture
def folder(tmp_path, monkeypatch, games):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def race(*arguments):
    call_command("arena", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_the_examples_of_the_docs_and_of_the_site_get_better(folder, visitor):
    page = visitor.get("/tools/bots/")
    first, better, counting = examples("python")
    assert [one(page, f"#{name}-bot").node.text() + "\n" for name in ("first", "second")] == [
        first,
        better,
    ]
    (folder / "mybot.py").write_text(first)
    (folder / "better.py").write_text(better)
    (folder / "counting.py").write_text(better + counting)
    command = one(page, "#race").node.text()
    assert f"{command}\n" in examples("sh")
    printed = race(*shlex.split(command)[2:], "better.py", "counting.py", "--rounds", "500")
    table = [line.split() for line in printed.splitlines()[3:8]]
    assert [row[1] for row in table[:3]] == ["chart", "better", "counting"]
    for *_names, result, edge, mistakes, luck in table:
        cents = [
            int(each.translate(str.maketrans("−", "-", "€.,")))
            for each in (result, edge, mistakes, luck)
        ]
        assert cents[0] == sum(cents[1:])
    assert "no sandbox" in printed
    assert printed.partition("mistakes of mybot:\n")[2].partition("\n\n")[0].count("was right") == 3


def test_the_same_seed_gives_the_same_output_even_with_coins_and_sets(folder):
    coin = "import random\ndef move(view):\n    return random.choice(list(set(view.moves)))\n"
    (folder / "coin.py").write_bytes(b"\xef\xbb\xbf" + coin.replace("\n", "\r\n").encode())
    arguments = ["17+4", "coin.py", "chart", "chart", "--rounds", "200", "--json"]
    first, again, other = (race(*arguments, "--seed", seed) for seed in "aab")
    assert first == again != other
    chart, same, coin = json.loads(first)["bots"]
    assert chart == same and (chart["skill"], chart["rounds"], chart["error"]) == (0, 200, None)
    assert coin["skill"] > 0.1 and coin["net"] % 500 == 0


def test_a_shoe_lasts_and_is_counted(folder):
    (folder / "seen.py").write_text(
        f"{STANDS}def bet(view):\n    assert len(view.seen) < 100\n    return 100\n"
    )
    with pytest.raises(CommandError, match="1 of 1"):
        race("shoe", "seen.py", "--rounds", "50")


def test_a_faulty_bot_is_named_and_spoils_nothing(folder):
    for name, (source, _error) in FAULTS.items():
        (folder / f"{name}.py").write_text(source)
    (folder / "talks.py").write_text(
        f"import os\nprint('hello', 21)\nos.write(1, b'raw')\n{STANDS}"
    )
    files = ["*.py", "typo", "dealer"]  # As a shell on Windows passes them.
    done = subprocess.run(
        [*MANAGE, "arena", "classic", *files, "--rounds", "100", "--json"],
        env=environment(BLACKJACK_DATA_DIR=str(folder / "data")),
        capture_output=True,
        text=True,
    )
    dealer, talks, *failed = json.loads(done.stdout)["bots"]
    alone = json.loads(race("classic", "dealer", "--rounds", "100", "--json"))["bots"]
    assert [dealer] == alone and (talks["rounds"], talks["error"]) == (100, None)
    assert failed.pop()["error"] == "typo: there is no such file. Did you mean typo.py?"
    errors = {bot["name"]: bot["error"] for bot in failed}
    assert errors.keys() == FAULTS.keys()
    assert [name for name, error in errors.items() if FAULTS[name][1] not in error] == []
    assert "talks.py, line 2: it printed, first of all:\n  'hello 21'\n" in done.stderr
    assert done.returncode == 1 and not (folder / "data").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["nope", "chart"], "There is no game"), (["casino", "chart", "--rounds", "0"], "--rounds")],
)
def test_a_bad_argument_is_named(games, arguments, words):
    with pytest.raises(CommandError, match=words):
        race(*arguments)
