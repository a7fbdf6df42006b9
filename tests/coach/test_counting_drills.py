from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tables.coach.counting_drills import TrueQuestion, deal_index, deal_true
from tables.coach.strategy import work_out
from tables.engine import PRESETS, Move
from tables.engine.cards import NEW_DECK
from tables.engine.rules import CHOICES
from tables.trainer.counting.presenters import verdict


def random_rules(seed):
    """Of blackjack from a shoe. One deck is the quickest to analyse, and the easiest to exhaust."""
    random = Random(seed)
    fixed = {"variant": "blackjack", "pack": "full", "decks": 1}
    while True:
        chosen = {name: random.choice(list(values)) for name, values in CHOICES.items()}
        try:
            rules = replace(PRESETS["shoe"], **(chosen | fixed))
        except ValueError:
            continue
        if rules.has_shoe:
            return rules


@cache
def questions(seed):
    rules = random_rules(seed)
    strategy = work_out(rules)
    return [deal_index(rules, strategy, Random(number)) for number in range(60)]


@pytest.mark.parametrize("seed", range(3))
class TestUnderRandomRules:
    def test_the_charts_move_is_graded_right(self, seed):
        for question in questions(seed):
            assert question.grade(question.situation.chart_move.value).right

    def test_the_charts_move_is_called_right(self, seed):
        for question in questions(seed):
            said = verdict(question, question.situation.chart_move.value)
            assert said.headline.startswith("Right")
            assert said.style != "loss"

    def test_the_chart_alone_finds_no_index_play(self, seed):
        found = {each.grade(each.situation.chart_move.value).found for each in questions(seed)}
        assert found == {False, None}

    def test_the_index_play_is_right(self, seed):
        grades = {each.grade(each.play.value) for each in questions(seed)}
        assert grades == {(True, True), (True, None)}

    def test_counts_lie_on_both_sides_of_the_index(self, seed):
        sides = Counter(each.play is each.deciding.below for each in questions(seed))
        assert min(sides[True], sides[False]) >= 15

    def test_insurance_is_asked_where_it_is_offered(self, seed):
        asked = any(Move.INSURE in each.situation.options for each in questions(seed))
        assert asked == random_rules(seed).insurance

    def test_no_card_is_out_more_often_than_the_shoe_holds_it(self, seed):
        for situation, _index in questions(seed):
            out = Counter([*situation.seen, *situation.cards, situation.upcard])
            assert out <= Counter(NEW_DECK)


@pytest.mark.parametrize(
    ("running", "answer", "right"),
    [
        (12, "3", True),
        (12, "2", True),
        (12, "4", True),
        (12, "1.9", False),
        (12, "4.1", False),
        (-12, "-2", True),
        (-12, "-5", False),
        (-12, "3", False),
    ],
)
def test_a_true_count_may_misjudge_half_a_deck_and_round_either_way(running, answer, right):
    assert TrueQuestion(size=312, discarded=104, running=running).grade(answer).right is right


@pytest.mark.parametrize("decks", CHOICES["decks"])
def test_a_true_count_of_zero_is_never_right(decks):
    rules = replace(PRESETS["shoe"], decks=decks, penetration=85)
    assert not any(deal_true(rules, Random(seed)).grade("0").right for seed in range(200))
