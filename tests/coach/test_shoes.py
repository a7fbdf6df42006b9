"""Odds in a part-dealt shoe, down to the last card."""

import math
import random
import statistics
from collections import Counter
from dataclasses import replace
from functools import cache
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.coach import expected_return, insurance_value, move_values, values
from tables.coach.analysis import Analysis, analyse
from tables.coach.hands import counts_of, kind_of, shoe_of
from tables.coach.shoe import might_run_out
from tables.coach.values import ImpossibleHand, odds
from tables.engine import PRESETS, Card, Deck, Game, Move
from tables.engine.cards import NEW_PACKS
from tests.engine.random_rules import valid_rules

from .helpers import cards
from .plain import Plain

CLASSIC, CASINO, SKAT = PRESETS["classic"], PRESETS["casino"], PRESETS["skat"]
RESPLITS = replace(CASINO, decks=2, resplit_aces=True, no_hole_card=True)


def all_but(rules, ranks):
    """The cards seen when just these are not. Every ten-point card is written as a ten."""
    shoe = Counter(cards("A 2 3 4 5 6 7 8 9 T T T T") * 4 * rules.decks)
    return list((shoe - Counter(cards(ranks))).elements())


def odds_with(rules, hand, up, *, left):
    return odds(rules, cards(hand), *cards(up), all_but(rules, f"{hand} {up} {left}"))


def split_in_the_engine(rules, pair, up, left, rounds):
    """The mean gain and its standard error, resplitting always and else playing as if unsplit."""
    seen = all_but(rules, f"{pair} {pair} {up} {left}")
    top, rest, shuffler = cards(f"{pair} {up} {pair}"), cards(left), random.Random(1)

    @cache
    def values_of(*hand):
        return move_values(rules, hand, top[1], seen)

    nets = []
    for _ in range(rounds):
        shuffler.shuffle(rest)
        game = Game(rules, Deck(top + rest), [100])
        while moves := sorted(game.legal_moves()):
            if Move.SPLIT in moves:
                game.play(Move.SPLIT)
            else:
                game.play(max(moves, key=values_of(*game.players[0].hand.cards).get))
        nets.append(game.players[0].net / 100)
    return statistics.fmean(nets), statistics.stdev(nets) / math.sqrt(rounds)


@pytest.mark.parametrize(
    ("pair", "left"),
    [
        ("A", "A " * 6 + "T " * 12 + "7 7 8 9"),
        ("8", "8 " * 6 + "T " * 14 + "A A A 3 3 7"),
    ],
    ids=["aces", "eights"],
)
def test_resplitting_with_no_hole_card_earns_its_value_in_the_engine(pair, left):
    mean, error = split_in_the_engine(RESPLITS, pair, "T", left, rounds=4000)

    def errors_off(rules):
        split = dict(odds_with(rules, f"{pair} {pair}", "T", left=left).values)[Move.SPLIT]
        return abs(split - mean) / error

    assert errors_off(RESPLITS) < 4
    # The rounds are enough to tell these rules from their neighbours.
    assert errors_off(replace(RESPLITS, max_hands=2, resplit_aces=False)) > 4
    assert errors_off(replace(RESPLITS, no_hole_card=False)) > 4


@pytest.mark.parametrize("left", ["T T T", "A A 2 2 3 9 T", "2 2 2 3 3 3 4 4 4", "5 6 7 8 9"])
@pytest.mark.parametrize(("hand", "up"), [((6, 10), 10), ((1, 7), 9), ((4, 8), 1)])
def test_the_last_few_cards_agree_with_a_plain_recursion(hand, up, left):
    left += " 7"
    named = ["A23456789T"[card - 1] for card in (*hand, up)]
    shoe = tuple((named + left.split()).count(rank) for rank in "A23456789T")
    plain = Plain(CLASSIC, shoe)
    wanted = [value / plain.live(hand, up) for value in plain.values(hand, up)]
    found = odds_with(CLASSIC, " ".join(named[:2]), named[2], left=left)
    assert [value for _, value in found.values] == pytest.approx(wanted, abs=1e-12)


def test_the_return_of_a_few_cards_agrees_with_a_plain_recursion():
    plain = Plain(CLASSIC, (2, 1, 0, 0, 2, 1, 0, 0, 1, 3))
    seen = all_but(CLASSIC, "A A 2 5 5 6 9 T T T")
    assert expected_return(CLASSIC, seen) == pytest.approx(plain.expected_return(), abs=1e-12)


def test_with_only_tens_left_the_odds_are_certain():
    found = odds_with(CLASSIC, "T 2", "6", left="T T T")
    assert dict(found.values) == pytest.approx({Move.STAND: 1, Move.HIT: -1})
    assert found.bust == pytest.approx(1)
    assert found.dealer_bust == pytest.approx(1)
    assert not found.counts_discards


def test_after_a_peek_the_dealers_totals_hold_no_blackjack():
    totals = dict(odds_with(CLASSIC, "T 9", "T", left="A 7 T T").dealer_totals)
    assert totals == pytest.approx({17: 1 / 3, 18: 0, 19: 0, 20: 2 / 3, 21: 0})


def test_with_no_hole_card_the_dealers_totals_hold_a_blackjack():
    rules = replace(CLASSIC, no_hole_card=True)
    totals = dict(odds_with(rules, "T 9", "T", left="A 7 T T").dealer_totals)
    assert totals == pytest.approx({17: 0.25, 18: 0, 19: 0, 20: 0.5, 21: 0, "blackjack": 0.25})


@pytest.mark.parametrize(
    ("hand", "up", "left"),
    [
        ("T 6", "T", ""),
        ("T 2", "5", "2 3 T"),
        ("8 8", "6", "8 8 T T T T"),  # Enough for one hand, but not for four.
        ("T 6", "A", "T T T T"),  # No peek can have missed this blackjack.
    ],
)
def test_where_the_cards_left_will_not_do_the_discards_are_counted_in(hand, up, left):
    found = odds_with(CASINO, hand, up, left=left)
    assert found.counts_discards
    assert dict(found.values) == pytest.approx(move_values(CASINO, cards(hand), *cards(up)))


def test_an_empty_shoe_returns_what_a_full_one_does():
    assert expected_return(CLASSIC, all_but(CLASSIC, "")) == expected_return(CLASSIC)


@pytest.mark.parametrize(("left", "tens"), [("T 5 5", 1 / 3), ("T", 1), ("5", 0), ("", 16 / 49)])
def test_insurance_counts_the_tens_not_seen(left, tens):
    value = insurance_value(CLASSIC, cards("9 7"), all_but(CLASSIC, f"9 7 A {left}"))
    assert value == pytest.approx(tens - (1 - tens) / 2)


@settings(max_examples=40)
@given(valid_rules() | st.just(SKAT), st.integers(0, 2**32), st.booleans())
def test_the_coach_answers_down_to_an_empty_shoe(rules, seed, pair):
    shuffler = random.Random(seed)
    shoe = NEW_PACKS[rules.pack] * rules.decks
    shuffler.shuffle(shoe)
    upcard, first = shoe.pop(), shoe.pop()
    second = next(card for card in shoe if not pair or card.rank == first.rank)
    shoe.remove(second)
    hand = [first, second][: rules.first_cards]
    for left in (0, 1, 2, 4, 7, 12, shuffler.randrange(len(shoe))):
        found = odds(rules, hand, upcard, shoe[left:])
        chances = [found.dealer_bust, *dict(found.dealer_totals).values()]
        assert all(abs(value) <= 2 * rules.max_hands + 1e-9 for _, value in found.values)
        assert all(-1e-9 <= chance <= 1 + 1e-9 for chance in [found.bust, *chances])
        assert sum(chances) == pytest.approx(1)


@pytest.mark.parametrize("pair", "A28T")
def test_the_smallest_shoe_that_the_coach_trusts_never_runs_out_in_the_engine(pair):
    rules, shuffler = replace(CASINO, resplit_aces=True), random.Random(pair)
    for _ in range(150):
        top, rest = cards(f"{pair} 2 {pair}"), []
        kinds = [kind_of(rules, card) for card in top]
        while might_run_out(rules, counts_of(kinds), pairs=kinds[:1]):
            rest += cards(shuffler.choice(f"{pair}A25TT"))
            kinds.append(kind_of(rules, rest[-1]))
        game = Game(rules, Deck(top + rest), [100])
        while moves := game.legal_moves():  # Raises DeckEmpty if the cards run out.
            game.play(next(move for move in (Move.SPLIT, Move.HIT, Move.STAND) if move in moves))
        assert game.finished


def test_a_fractional_shoe_lies_between_its_neighbours():
    def with_fives(fives):
        shoe = shoe_of(CLASSIC).astype(float)
        shoe[4] = fives
        return Analysis(CLASSIC, shoe).expected_return()

    assert with_fives(2.5) == pytest.approx((with_fives(2) + with_fives(3)) / 2, abs=3e-4)


@pytest.mark.parametrize(
    ("rules", "hand", "seen", "code", "details"),
    [
        (CLASSIC, "5 9", "5 5 5 5", "too_many", {"rank": "5", "count": 5, "limit": 4}),
        (SKAT, "9", "5", "no_such_rank", {"rank": "5"}),
        (CLASSIC, "9", "5", "too_few", {"least": 2}),
        (CLASSIC, "9 9 9", "5", "bust", {"total": 27}),
    ],
)
def test_an_impossible_hand_or_shoe_carries_its_cause(rules, hand, seen, code, details):
    with pytest.raises(ImpossibleHand) as refusal:
        move_values(rules, cards(hand), *cards("T"), cards(seen))
    assert refusal.value.code == code
    assert refusal.value.details == details


def test_no_return_or_insurance_is_valued_with_more_cards_seen_than_exist():
    with pytest.raises(ImpossibleHand, match="5 cards of rank A"):
        expected_return(CLASSIC, cards("A A A A A"))
    with pytest.raises(ImpossibleHand, match="5 cards of rank A"):
        insurance_value(CLASSIC, cards("9 7"), cards("A A A A"))


def test_rules_that_differ_only_in_penetration_share_an_analysis():
    assert analyse(replace(CLASSIC, penetration=50)) is analyse(CLASSIC)


def test_a_decision_in_a_shoe_needs_no_analysis_of_the_whole_game():
    with patch.object(values, "analyse") as whole_game:
        odds_with(CASINO, "T 6", "9", left="2 3 4 5 T T")
    whole_game.assert_not_called()


def test_a_decision_covers_only_the_hands_that_it_can_become():
    ten_and_six = Analysis(CASINO, hand=(5, 9), upcard=9)
    assert ten_and_six.at_stake.shape == (1 + 19, 1)


def test_part_dealt_shoes_evict_no_full_shoe():
    kept = analyse(CLASSIC)
    for count in range(1, 25):
        move_values(CASINO, cards("T 6"), Card("T", "S"), cards("2 " * count))
    assert analyse(CLASSIC) is kept
