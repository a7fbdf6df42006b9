"""The rules of thumb and the course's questions, under the presets and under random rules."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from django.utils import translation

from tables.coach.course import MOVES, choose_spots, pass_mark, stages_of
from tables.coach.drills import deal_spot
from tables.coach.strategy import basic_strategy
from tables.coach.thumb_rules import cells_of
from tables.engine import PRESETS, Move, Rules
from tables.engine.rules import CHOICES, InvalidRules
from tables.trainer.course.presenters.thumb_rules import sentence


def random_rules(seed):
    """With one deck, which is quick to analyse and has the most exceptions."""
    random = Random(seed)
    base, free = Rules(), set(CHOICES) - {"variant", "decks", "penetration"}
    if seed % 4 == 0:
        base, free = PRESETS["17-und-4"], {"dealer_stands_on", "dealer_wins_ties", "pack"}
    while True:
        with suppress(InvalidRules):
            return replace(base, **{name: random.choice(CHOICES[name]) for name in sorted(free)})


GAMES = pytest.mark.parametrize("rules", [*PRESETS.values(), *map(random_rules, range(4))])


def read_back(thumb_rules, shape, total, against):
    """The move, and the one to fall back on, as a reader of the rules would find them."""
    said = [
        rule.move if against in rule.against else rule.otherwise
        for rule in thumb_rules
        if rule.shape == shape and total in rule.totals
    ]
    plain = [move for move in said if move in (Move.HIT, Move.STAND, Move.SPLIT)]
    first = [move for move in said if move in (Move.DOUBLE, Move.SURRENDER)]
    assert len(plain) <= 1 and len(first) <= 1, "Two rules contradict each other."
    if shape == "pair" and not plain:
        row = ("soft", 12) if total == 11 else ("hard", 2 * total)
        best, otherwise = read_back(thumb_rules, *row, against)
        plain, first = [otherwise or best], first or [best] * bool(otherwise)
    move = plain[0] if plain else Move.HIT
    return (first[0], move) if first else (move, None)


def sentences(slug):
    rules = PRESETS[slug]
    strategy = basic_strategy(rules)
    return [sentence(rule, rules, strategy) for rule in stages_of(strategy)[-1].rules]


@GAMES
def test_the_rules_of_thumb_read_back_give_exactly_the_chart(rules):
    strategy = basic_strategy(rules)
    taught = [rule for stage in stages_of(strategy)[:-1] for rule in stage.rules]
    chart = cells_of(strategy)
    assert {spot: read_back(taught, *spot) for spot in chart} == chart


@GAMES
def test_every_question_offers_the_charts_move_and_takes_it_as_right(rules):
    strategy, random = basic_strategy(rules), Random(1)
    for stage in stages_of(strategy):
        spots = choose_spots(strategy, stage, random)
        assert len(set(spots)) == len(spots) >= 3
        for spot in spots:
            dealt = deal_spot(rules, strategy, spot, random)
            asked = dealt._replace(options=dealt.options & MOVES[stage.name])
            move = cells_of(strategy)[spot].best
            assert move in asked.options
            assert asked.judge(move) == (move, 0)


@GAMES
def test_giving_the_same_answer_to_every_hand_does_not_pass(rules):
    strategy, random = basic_strategy(rules), Random(1)
    chart = cells_of(strategy)
    for stage in stages_of(strategy):
        moves = [chart[spot].best for spot in choose_spots(strategy, stage, random)]
        assert max(map(moves.count, moves)) < pass_mark(stage.name, len(moves))


@pytest.mark.parametrize(
    ("slug", "names"),
    [
        ("17-und-4", "hard test"),
        ("classic", "hard soft test"),
        ("european", "hard soft pair double test"),
        ("casino", "hard soft pair double surrender test"),
    ],
)
def test_a_stage_that_the_game_has_no_use_for_is_left_out(slug, names):
    assert [stage.name for stage in stages_of(basic_strategy(PRESETS[slug]))] == names.split()


def test_the_casino_chart_in_words():
    assert sentences("casino") == [
        "With 11 or less, always hit.",
        "With 12, stand against 4 to 6, otherwise hit.",
        "With 13 to 16, stand against 2 to 6, otherwise hit.",
        "With 17 or more, always stand.",
        "With soft 17 or less, always hit.",
        "With soft 18, hit against 9, 10 or an ace, otherwise stand.",
        "With soft 19 or more, always stand.",
        "Always split aces and eights.",
        "Never split fives or tens.",
        "Split nines against 2 to 6, 8 or 9.",
        "Split twos, threes and sevens against 2 to 7.",
        "Split sixes against 2 to 6.",
        "Split fours against 5 or 6.",
        "Double hard 9 against 3 to 6.",
        "Double hard 10 against 2 to 9.",
        "Double hard 11 against anything but an ace.",
        "Double soft 13 or 14 against 5 or 6.",
        "Double soft 15 or 16 against 4 to 6.",
        "Double soft 17 or 18 against 3 to 6.",
        "Surrender hard 15 against 10.",
        "Surrender hard 16 against 9, 10 or an ace.",
    ]


def test_skat_pictures_go_by_their_names():
    assert "With 13, stand against a jack, a queen or a king, otherwise hit." in sentences("skat")


def test_the_rules_are_said_in_german_too():
    with translation.override("de"):
        assert "Mit 13 bis 16 hältst du gegen 2 bis 6, sonst ziehst du." in sentences("casino")
