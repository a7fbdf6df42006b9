from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.coach.drills import deal_spot, parse_drill
from tables.coach.learning import PAUSE, Memory, gaps, next_spot
from tables.coach.spots import Spot, Worth
from tables.coach.strategy import basic_strategy
from tables.engine import PRESETS
from tables.engine.cards import codes
from tests.engine.random_rules import valid_rules

SIXTEEN, RARE, SOFT = Spot("hard", 16, 10), Spot("pair", 2, 7), Spot("soft", 18, 9)
OTHERS = {Spot("hard", 5, upcard): Memory(1) for upcard in range(2, 2 + PAUSE)}


@pytest.fixture
def spots():
    return basic_strategy(PRESETS["casino"]).spots


def asked(spots, memories, times=300):
    random = Random(1)
    return [next_spot(spots, memories, random) for _ in range(times)]


def test_a_rare_missed_hand_comes_back_before_any_known_one(spots):
    known = {spot: Memory(2) for spot in spots if spot != RARE}
    assert set(asked(spots, {RARE: Memory(0, 0.01)} | known, 30)) == {RARE}


def test_a_missed_hand_waits_for_a_few_others(spots):
    assert RARE not in asked(spots, {RARE: Memory(0, 0.01)}, 30)
    assert asked(spots, {RARE: Memory(0, 0.01)} | OTHERS, 1) == [RARE]


def test_a_known_hand_comes_back_but_seldom():
    alike = dict.fromkeys([SIXTEEN, SOFT], Worth(0.01, 0.1))
    assert 0 < asked(alike, {SIXTEEN: Memory(2)} | OTHERS).count(SIXTEEN) < 30


@pytest.mark.parametrize("lesser", [Worth(0.001, 0.1), Worth(0.01, 0.01)])
def test_frequent_and_costly_hands_are_asked_most(lesser):
    assert asked({SIXTEEN: Worth(0.01, 0.1), SOFT: lesser}, {}).count(SIXTEEN) > 250


def test_a_pair_is_as_frequent_as_it_is_dealt(spots):
    assert spots[RARE].frequency == pytest.approx(24 / 312 * 23 / 311 * 24 / 310)


def test_a_gap_halves_with_a_right_answer_and_closes_with_the_next():
    spots = {SIXTEEN: Worth(0.04, 0.1)}
    costs = [gaps(spots, {SIXTEEN: Memory(streak, 0.5)}) for streak in range(3)]
    assert costs == [{SIXTEEN: 0.02}, {SIXTEEN: 0.01}, {}]


def assert_the_chart_is_right(rules, random, step):
    strategy = basic_strategy(rules)
    for spot in list(strategy.spots)[random.randrange(step) :: step]:
        dealt = deal_spot(rules, strategy, spot, random)
        answered = parse_drill(rules, codes([*dealt.cards, dealt.upcard]))
        cell = strategy.cell(spot)
        move = cell.best if cell.best in answered.options else cell.otherwise
        assert answered.spot == spot
        assert answered.judge(move) == (move, 0), spot


@pytest.mark.parametrize("name", PRESETS)
def test_no_drill_marks_the_charts_move_wrong_in_a_preset(name):
    assert_the_chart_is_right(PRESETS[name], Random(1), step=1)


@settings(max_examples=8)
@given(valid_rules(), st.integers())
def test_no_drill_marks_the_charts_move_wrong_under_any_rules(rules, seed):
    assert_the_chart_is_right(rules, Random(seed), step=7)
