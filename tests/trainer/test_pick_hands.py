from random import Random

import pytest

from tables.coach.drills import parse_drill
from tables.models.daily import RULES
from tables.trainer.daily.pick_hands import margin, pick_hands


@pytest.fixture(scope="module")
def days():
    return [[parse_drill(RULES, hand) for hand in pick_hands(Random(day))] for day in range(40)]


def test_a_day_has_ten_rows_of_the_chart(days):
    assert {len({hand.shape for hand in day}) for day in days} == {10}


def test_the_charts_move_is_the_only_right_one(days):
    for day in days:
        for hand in day:
            assert [move for move in hand.options if not hand.judge(move)[1]] == [hand.chart_move]


def test_no_hand_is_too_obvious_to_teach(days):
    rows = {hand.shape for day in days for hand in day}
    assert not rows & {("soft", 20), ("hard", 7), ("hard", 18)}


def test_the_decisions_get_closer(days):
    for day in days:
        margins = [margin(hand) for hand in day]
        assert margins == sorted(margins, reverse=True)


def test_no_decision_is_closer_than_a_hundredth_of_the_bet(days):
    assert min(margin(hand) for day in days for hand in day) >= 0.01


def test_one_button_never_gets_half_right(days):
    answers = [[hand.best for hand in day] for day in days]
    assert max(day.count(move) for day in answers for move in day) < 5
