import json

import pytest
from django.core.management import CommandError, call_command

from tables.models import HouseRules


@pytest.fixture
def odds(capsys):
    def run(*args):
        call_command("odds", *args)
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("hand", ["T 6", "10,6", "t, 6", " 6  k ", "T6", "10h 6s"])
def test_a_hand_as_people_type_it(odds, hand):
    answer = json.loads(odds("casino", "--hand", hand, "--upcard", "10", "--json"))
    assert answer["best"] == "surrender"
    assert answer["values"]["hit"] == pytest.approx(-0.5347, abs=1e-4)


def test_a_game_prints_its_edge_and_chart(odds):
    printed = odds("classic")
    assert "1.9284%" in printed
    assert "  16  S  S  S  S  S  H  H  H  H  H\n" in printed


def test_a_house_game_is_found_by_its_address(odds, games):
    HouseRules.objects.create(name="Six", slug="six", decks=6, dealer_hits_soft_17=True)
    assert json.loads(odds("six", "--json"))["house_edge"] == pytest.approx(0.02561879, abs=1e-7)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["poker"], "Choose from: 17-und-4, classic, casino"),
        (["classic", "--hand", "T 6"], "go together"),
        (["classic", "--hand", "T 1", "--upcard", "5"], "'1' is no card"),
        (["classic", "--hand", "T 6", "--upcard", "5 5"], "exactly one"),
        (["classic", "--hand", "A A A A", "--upcard", "A"], "only 4"),
        (["17-und-4", "--hand", "A A", "--upcard", "5"], "bust with 22"),
    ],
)
def test_a_bad_question_gets_its_cause(odds, games, args, cause):
    with pytest.raises(CommandError, match=cause):
        odds(*args)
