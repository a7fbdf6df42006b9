import re

import pytest
from django.core.exceptions import ValidationError
from hypothesis import example, given
from hypothesis import strategies as st

from tables.models import Player
from tables.names import name_key, tidy_name, validate_name
from tests.helpers import new_player


@pytest.mark.parametrize(
    "name",
    [
        *("Jürgen Müller", "O'Brien", "李明", "Anne-Marie", "J. R.", "X", "007", "Bankier"),
        *("Σοφία", "Дмитрий", "محمد", "علی\u200cرضا", "प्रिया", "สมชาย", "Nguyễn", "ジョン・スミス"),
    ],
)
def test_a_name_in_any_script_stays_as_it_is(name):
    validate_name(name)
    assert tidy_name(name) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Jürgen \t Müller\n", "Jürgen Müller"),
        ("Ju\u0308rgen", "Jürgen"),
        ("O’Brien", "O'Brien"),
        ("O´Brien", "O'Brien"),
        ("O｀Brien", "O'Brien"),
        ("Anne–Marie", "Anne-Marie"),
        ("Ａｎｎａ", "Anna"),
        ("李\u3000明", "李 明"),
        ("\ufeffAn\u00adna\u200b\u00a0", "Anna"),
        ("\u202eAnna", "Anna"),
        ("\u061cمحمد", "محمد"),
    ],
)
def test_a_name_is_trimmed_and_normalised(typed, name):
    assert tidy_name(typed) == name


@pytest.mark.parametrize(
    ("one", "another"),
    [
        ("Jürgen", "JÜRGEN"),
        ("Jürgen", " ju\u0308rgen "),
        ("Strauß", "STRAUSS"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("Işık", "IŞIK"),
        ("İpek", "ipek"),
        ("Anna", "An\u200dna"),
    ],
)
def test_letter_case_makes_no_new_name(db, one, another):
    player = new_player(one)
    assert Player.objects.get_by_natural_key(another) == player


def test_an_accent_makes_a_new_name():
    assert name_key("Jürgen") != name_key("Jurgen")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((name, "“Bank” is taken") for name in ("Bank", " BANK ", "Ｂａｎｋ", "Ba\u200dnk")),
        *((name, "at least one letter") for name in ("", " ", "-'.", "\u3164", "\u0301")),
        ("<b>", "“<”"),
        ("=1", "“=”"),
        ("#7", "“#”"),
        ("Anna 🎲", "“🎲”"),
        ("An\x00na", "U+0000"),
        ("\ud800", "U+D800"),
    ],
    ids=ascii,
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(ValidationError, match=re.escape(cause)):
        validate_name(tidy_name(typed))


def test_a_name_has_at_most_30_characters():
    field = Player._meta.get_field("name")
    field.clean("李" * 30, None)
    with pytest.raises(ValidationError, match="at most 30"):
        field.clean("李" * 31, None)


@given(st.text())
@example("ŉ")
@example("a﹘b")
def test_the_name_as_typed_and_as_stored_are_one_name(typed):
    stored = tidy_name(typed)
    assert tidy_name(stored) == stored
    assert name_key(stored) == name_key(typed)
