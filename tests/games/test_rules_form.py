from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tables.engine import PRESETS
from tables.engine.rules import CHOICES
from tables.games.forms import RulesForm


def rules_of(**query):
    form = RulesForm(query)
    assert form.is_valid(), form.errors
    return form.rules


def test_the_form_has_every_rule():
    assert set(RulesForm().fields) == set(CHOICES)


@pytest.mark.parametrize("slug", PRESETS)
def test_rules_come_back_from_their_query(slug):
    assert rules_of(**RulesForm.query_for(PRESETS[slug])) == PRESETS[slug]


def test_a_missing_rule_is_as_at_the_casino():
    assert rules_of(decks="8") == replace(PRESETS["casino"], decks=8)


@pytest.mark.parametrize(
    ("rule", "typed", "value"),
    [
        ("blackjack_pays", "6/5", Fraction(6, 5)),
        ("blackjack_pays", "1", 1),
        ("surrender", "False", False),
        ("no_hole_card", "on", True),
        ("decks", " 1 ", 1),
        ("penetration", "75 %", 75),
        ("variant", "17 4", "17-und-4"),
    ],
)
def test_a_rule_may_be_spelt_as_people_type_it(rule, typed, value):
    assert getattr(rules_of(**{rule: typed}), rule) == value


@pytest.mark.parametrize(
    ("rule", "others"),
    [
        ("resplit_aces", {"max_hands": "2"}),
        ("double_after_split", {"double": "none"}),
        ("dealer_hits_soft_17", {"dealer_stands_on": "16"}),
        ("surrender", {"variant": "17-und-4"}),
    ],
)
def test_a_rule_that_has_no_room_counts_as_off(rule, others):
    assert getattr(rules_of(**{rule: "yes"}, **others), rule) is False


@given(
    st.fixed_dictionaries(
        {name: st.sampled_from(list(field.values)) for name, field in RulesForm.base_fields.items()}
    )
)
def test_whatever_can_be_tapped_gives_rules(query):
    assert rules_of(**query).decks == int(query["decks"])


def test_an_unknown_value_is_named_at_its_field():
    assert RulesForm({"decks": "9"}).errors == {"decks": ["“9” is not one of the choices."]}
