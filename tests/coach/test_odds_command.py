import json

import pytest
from django.core.management import CommandError, call_command

from tables.coach import expected_return
from tables.coach.notation import parse_cards
from tables.engine import PRESETS
from tables.models import HouseRules


@pytest.fixture
def odds(capsys):
    def run(*args):
        call_command("odds", *args)
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    "hand", ["T 6", "10,6", "t, 6", " 6  k ", "T6", "10h 6s", "10-6", "B–6", "d 6", "TD 6D"]
)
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
        (["classic", "--hand", "KD", "--upcard", "5 5"], "Read as King against"),
        (["17-und-4", "--hand", "A A", "--upcard", "5"], "bust with 22"),
        (["classic", "--hand", "T 6", "--upcard", "5", "--seen", "4x5"], "5 cards of rank 5"),
        (["classic", "--hand", "K K", "--upcard", "K", "--seen", "K K"], "5 cards of rank K"),
        (["classic", "--seen", "12xT 5xJ"], "5 cards of rank J"),
        (["classic", "--seen", "5 y"], "no card"),
        (["skat", "--seen", "5"], "has no 5"),
    ],
)
def test_a_bad_question_gets_its_cause(odds, games, args, cause):
    with pytest.raises(CommandError, match=cause):
        odds(*args)


@pytest.mark.parametrize(
    ("hand", "reading"),
    [
        ("B D", "Jack, Queen"),
        ("BD", "Jack, Queen"),
        ("K D", "King, Queen"),
        ("KD 6D", "King, Six"),
        ("11-7", "Ace, Seven"),
        ("Dame, 6♥\ufe0f", "Queen, Six"),
    ],
)
def test_the_hand_is_spelled_out_as_it_was_read(odds, hand, reading):
    printed = odds("classic", "--hand", hand, "--upcard", "11")
    assert printed.startswith(f"Read as {reading} against Ace.\n")


@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("17 + 4", "17-und-4"),
        ("Klassisches Blackjack", "classic"),
        ("classic blackjack", "classic"),
    ],
)
def test_a_game_is_found_by_its_shown_name(odds, games, name, slug):
    assert odds(name) == odds(slug)


def test_a_house_game_is_found_by_its_name(odds, games):
    HouseRules.objects.create(name="Jürgens Tisch", slug="own", dealer_hits_soft_17=True)
    assert odds("JÜRGENS TISCH") == odds("own")


def test_cards_seen_change_the_best_move(odds):
    question = ("casino", "--hand", "T 2", "--upcard", "3", "--json")
    assert json.loads(odds(*question))["best"] == "hit"
    assert json.loads(odds(*question, "--seen", "12x4, 12 × 5"))["best"] == "stand"


def test_cards_seen_alone_give_the_edge_of_the_next_round(odds):
    answer = json.loads(odds("classic", "--seen", "5 5 5 5", "--json"))
    assert answer["expected_return"] == expected_return(PRESETS["classic"], parse_cards("5555"))


@pytest.mark.parametrize("slug", ["shoe", "european", "skat"])
def test_an_operators_game_wins_over_a_later_preset(odds, games, slug):
    HouseRules.objects.filter(slug=slug).update(slug=f"{slug}-2")
    HouseRules.objects.create(name="Ours", slug=slug)
    assert odds(slug) == odds("classic")


def test_a_later_preset_needs_no_stored_game(odds, db):
    HouseRules.objects.all().delete()
    assert "3.1454%" in odds("skat")
