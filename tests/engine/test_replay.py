from dataclasses import fields

import pytest

from tables.engine import PRESETS, Deck, Game, Rules
from tables.engine.hand import Outcome
from tables.engine.rules import CHOICES
from tables.engine.steps import steps
from tables.felt.wording import outcome_label


@pytest.mark.parametrize("rules", PRESETS.values())
def test_rules_survive_json(rules):
    assert Rules.from_json(rules.to_json()) == rules


@pytest.mark.parametrize("field", [field.name for field in fields(Rules)])
def test_a_record_that_lacks_a_field_means_its_default(field):
    values = Rules().to_json()
    values.pop(field, None)
    assert Rules.from_json(values) == Rules()


def test_every_field_of_the_rules_is_read_from_a_record():
    assert [field.name for field in fields(Rules)] == list(CHOICES)


@pytest.mark.parametrize("outcome", Outcome)
def test_every_outcome_has_a_label(outcome):
    assert outcome_label(outcome)


def test_each_step_shows_the_hands_after_it():
    game = Game(PRESETS["casino"], Deck.stacked("8S TH 8D 7C 3S TS TD"), [500])
    for move in ("split", "double", "stand"):
        game.play(move)
    hands = [[(hand.value, hand.stake) for hand in step.seats[0]] for step in steps(game)]
    assert hands[3:] == [
        [(16, 500)],
        [(8, 500), (8, 500)],
        [(11, 500), (8, 500)],
        [(11, 1000), (8, 500)],
        [(21, 1000), (8, 500)],
        [(21, 1000), (18, 500)],
        [(21, 1000), (18, 500)],
    ]
