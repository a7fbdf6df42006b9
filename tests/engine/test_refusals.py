from dataclasses import replace
from fractions import Fraction

import pytest

from tables.engine import PRESETS, Deck, Game, IllegalMove


@pytest.mark.parametrize(
    ("preset", "changes", "named"),
    [
        ("classic", {"variant": "poker"}, "variant"),
        ("classic", {"decks": 0}, "decks"),
        ("classic", {"decks": 9}, "decks"),
        ("classic", {"dealer_stands_on": 18}, "dealer_stands_on"),
        ("classic", {"blackjack_pays": Fraction(7, 5)}, "blackjack_pays"),
        ("classic", {"double": "8-11"}, "double"),
        ("classic", {"max_hands": 5}, "max_hands"),
        ("classic", {"surrender": "yes"}, "surrender"),
        ("classic", {"dealer_stands_on": 16, "dealer_hits_soft_17": True}, "dealer_hits_soft_17"),
        ("casino", {"max_hands": 1}, "double_after_split"),
        ("casino", {"double": "none"}, "double_after_split"),
        ("17-und-4", {"double": "any"}, "double"),
        ("17-und-4", {"max_hands": 2}, "max_hands"),
        ("17-und-4", {"surrender": True}, "surrender"),
        ("17-und-4", {"insurance": True}, "insurance"),
        ("17-und-4", {"blackjack_pays": Fraction(3, 2)}, "blackjack_pays"),
    ],
)
def test_rules_that_make_no_sense_are_refused_by_name(preset, changes, named):
    with pytest.raises(ValueError, match=f"^{named} "):
        replace(PRESETS[preset], **changes)


def test_a_payout_given_as_a_float_becomes_exact():
    assert type(replace(PRESETS["classic"], blackjack_pays=1.5).blackjack_pays) is Fraction


@pytest.mark.parametrize("bet", [0, -500, 525, 1, 500.0, "500", None])
def test_a_bet_is_a_positive_multiple_of_50_cents(bet):
    with pytest.raises(ValueError, match="multiple of 50 cents"):
        Game(PRESETS["classic"], Deck.stacked(""), [500, bet])


@pytest.mark.parametrize(
    ("decks", "max_hands", "seats"), [(1, 2, 5), (1, 4, 2), (2, 4, 5), (6, 4, 7)]
)
def test_a_table_has_no_more_seats_than_its_cards_can_serve(decks, max_hands, seats):
    rules = replace(PRESETS["casino"], decks=decks, max_hands=max_hands)
    assert len(Game(rules, Deck.seeded("", "", decks), [50] * seats).players) == seats
    for count in (0, seats + 1):
        with pytest.raises(ValueError, match=f"1 to {seats} seats, not {count}"):
            Game(rules, Deck.seeded("", "", decks), [50] * count)


def test_an_illegal_move_says_what_is_open():
    game = Game(PRESETS["classic"], Deck.stacked("TS TH 9S 7S"), [500])
    with pytest.raises(IllegalMove, match="'fold' is not one of: hit, stand"):
        game.play("fold")
    game.play("stand")
    with pytest.raises(IllegalMove, match="after the end"):
        game.play("hit")
