"""The chart, the Hi-Lo indices, and the one meaning of a mistake."""

import csv
import json
from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pytest

from tables.coach import values
from tables.coach.counting import has_count, running_count, true_count
from tables.coach.review import Decision, Situation, others_seen, review
from tables.coach.strategy import Strategy, basic_strategy, work_out
from tables.engine import PRESETS, Card, Deck, Game, Move
from tables.engine.cards import NEW_DECK, codes

CASINO = PRESETS["casino"]
SIX_DECKS = replace(CASINO, penetration=75)
ONE_DECK = replace(CASINO, decks=1, penetration=85, max_hands=2)
with (Path(__file__).parents[1] / "data/indices_6d_s17.csv").open() as file:
    PUBLISHED = list(csv.DictReader(file))


@cache
def six_decks():
    return work_out(SIX_DECKS)


def cards(ranks):
    return [Card(rank, "S") for rank in ranks.replace(" ", "")]


def facing(hand, upcard, options="hit stand double surrender", rules=CASINO, **more):
    moves = frozenset(map(Move, options.split()))
    return Situation(rules, cards(hand), Card(upcard, "S"), moves, **more)


def in_shoe(hand, upcard, seen, options="hit stand double surrender"):
    return facing(hand, upcard, options, SIX_DECKS, seen=cards(seen), strategy=six_decks())


def test_hi_lo_adds_up_to_nothing_over_a_deck():
    assert running_count(NEW_DECK) == 0


def test_the_true_count_is_per_52_unseen_cards():
    assert true_count(SIX_DECKS, cards("23456" * 4 + "789" * 10 + "22")) == pytest.approx(22 / 5)


def test_17_and_4_has_no_count():
    assert not has_count(replace(PRESETS["17-und-4"], penetration=50))


@pytest.mark.parametrize("row", PUBLISHED, ids=lambda row: "-".join(row.values()))
def test_an_index_is_close_to_the_published_one(row):
    hand = {"insurance": ("insurance", 0), "T T": ("pair", 10)}.get(row["hand"])
    cell = (*(hand or ("hard", int(row["hand"]))), Card(row["upcard"], "S").value)
    (index,) = (
        each
        for each in six_decks().indices
        if each[:3] == cell and (each.at_or_above, each.below) == (row["at_or_above"], row["below"])
    )
    assert abs(index.true_count - int(row["true_count"])) <= 1.5


def test_insurance_is_the_most_valuable_index():
    assert six_decks().indices[0].shape == "insurance"


@pytest.mark.parametrize("count", [-8, -1.5, 0, 2, 9])
def test_a_point_of_true_count_is_worth_about_half_a_percent(count):
    assert 0.004 < six_decks().edge_at(count + 1) - six_decks().edge_at(count) < 0.009


def test_the_edge_at_a_count_of_0_is_near_that_of_a_full_shoe():
    assert six_decks().edge_at(0) == pytest.approx(six_decks().expected_return, abs=0.0015)


def test_a_strategy_survives_being_stored():
    assert Strategy.from_json(json.loads(json.dumps(six_decks().to_json()))) == six_decks()


@pytest.mark.parametrize(
    ("situation", "move"),
    [
        pytest.param(facing("T6", "T"), "surrender", id="two cards"),
        pytest.param(facing("T42", "T", "hit stand"), "hit", id="three cards"),
        pytest.param(facing("A43", "4", "hit stand"), "stand", id="too late to double soft 18"),
        pytest.param(facing("65", "6", short=True), "hit", id="no money to double"),
        pytest.param(facing("88", "6", "hit stand split"), "split", id="a pair"),
        pytest.param(facing("88", "6", "hit stand split", short=True), "stand", id="no money"),
        pytest.param(facing("22", "6", "hit stand double"), "hit", id="no room to split twos"),
        pytest.param(facing("AA", "6", "split stand", short=True), "stand", id="split aces"),
        pytest.param(facing("TT", "A", "insure decline"), "decline", id="insurance"),
        pytest.param(facing("A", "6", "hit stand", PRESETS["17-und-4"]), "hit", id="one card"),
    ],
)
def test_how_the_chart_is_read(situation, move):
    assert situation.chart_move == move


@pytest.mark.parametrize(
    ("hand", "upcard", "options", "seen", "move"),
    [
        ("TT", "A", "insure decline", "23456" * 4, "insure"),
        ("TT", "A", "insure decline", "23456" * 3, "decline"),
        ("TT", "6", "hit stand double split", "23456" * 7, "split"),
        ("T3", "2", "hit stand double surrender", "T" * 15, "hit"),
        ("T5", "T", "hit stand double surrender", "23456" * 6, "surrender"),
        ("T5", "T", "hit stand", "23456" * 6, "stand"),
        ("55", "T", "hit stand double split", "23456" * 6, "double"),
        ("66", "3", "hit stand double split", "23456" * 4, "split"),
    ],
)
def test_how_the_indices_are_read(hand, upcard, options, seen, move):
    assert in_shoe(hand, upcard, seen, options).index_move == move


@pytest.mark.parametrize("move", [Move.STAND, Move.HIT])
def test_both_the_chart_and_the_best_move_are_right_with_10_and_2_against_4(move):
    assert facing("T2", "4").judge(move) == (move, 0)


def test_an_index_play_is_right_though_another_move_is_better_for_these_cards():
    situation = in_shoe("TT", "A", "23456" * 4, "insure decline")
    assert situation.best is Move.DECLINE
    assert situation.judge(Move.INSURE) == (Move.INSURE, 0)


def test_the_best_move_for_the_cards_seen_is_right_though_the_count_misses_it():
    situation = in_shoe("98", "A", "789" * 15, "insure decline")
    assert situation.index_move is Move.DECLINE
    assert situation.judge(Move.INSURE) == (Move.INSURE, 0)


def test_the_best_move_from_a_full_shoe_stays_right_in_a_shoe():
    situation = in_shoe("T2", "4", "23456" * 4)
    assert {situation.best, situation.chart_move, situation.index_move} == {Move.STAND}
    assert situation.judge(Move.HIT) == (Move.HIT, 0)


def test_a_mistake_costs_its_gap_to_the_best_move_for_the_cards_seen():
    situation = in_shoe("TT", "6", "23456" * 8, "hit stand split")
    worth = values.move_values(SIX_DECKS, situation.cards, situation.upcard, situation.seen)
    assert situation.judge(Move.HIT) == (Move.SPLIT, worth[Move.SPLIT] - worth[Move.HIT])


def test_a_hand_under_a_players_own_rules_needs_no_whole_analysis():
    with patch.object(values, "analyse", side_effect=AssertionError):
        assert facing("T9", "6", rules=replace(CASINO, decks=7)).best is Move.STAND


def split_eights():
    """Beside a seat with a blackjack. The hole card is the 7."""
    game = Game(ONE_DECK, Deck.stacked("8S AS 6H 8H KS 7D TS TH 9C"), bets=[100, 100])
    for move in ("split", "stand", "stand"):
        game.play(move)
    return game


def test_a_decision_has_seen_the_other_hands_but_no_hole_card_and_nothing_later():
    decisions = review(split_eights(), 0, {}, cards("2"), basic_strategy(ONE_DECK))
    seen = [sorted(codes(each.situation.seen).split()) for each in decisions]
    assert seen == [["2S", "AS", "KS"], ["2S", "8H", "AS", "KS"], ["2S", "8S", "AS", "KS", "TS"]]


def test_discards_that_have_come_back_are_no_longer_seen():
    game = split_eights()
    on_table = [entry.card for entry in game.log if hasattr(entry, "card")]
    earlier = [card for card in NEW_DECK if card not in on_table[:7]]
    first, second = game.played[:2]
    assert len(others_seen(game, first.cards, earlier, 0)) == len(earlier) + 2
    assert codes(others_seen(game, second.cards, earlier, 1)) == "AS 8H KS"


def test_without_a_shoe_no_other_card_is_counted():
    game = Game(CASINO, Deck.stacked("8S AS 6H 8H KS 7D"), bets=[100, 100])
    assert not others_seen(game, game.players[0].hand.cards, ())


@pytest.mark.parametrize(("seen", "mattered"), [("23456" * 8, True), ("789", False), ("", False)])
def test_the_count_mattered_if_the_cards_seen_beat_the_chart(seen, mattered):
    decision = Decision(
        in_shoe("TT", "6", seen, "hit stand split"), Move.STAND, Move.STAND, 0, False
    )
    assert decision.count_mattered is mattered
