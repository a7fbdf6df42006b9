import re
from importlib import import_module
from pkgutil import iter_modules

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from hypothesis import example, given
from hypothesis import strategies as st

from tables import migrations
from tables.accounts.services.players import delete_player
from tables.core.refusals import Code, Refused
from tables.core.sign_ups import create_player
from tables.models import Player
from tables.names import name_key, tidy_name, validate_name
from tests.helpers import new_player
from tests.markup import text


@pytest.mark.parametrize(
    "name",
    [
        *("Jürgen Müller", "O'Brien", "李明", "Anne-Marie", "J. R.", "X", "007", "Bankier"),
        *("Σοφία", "Дмитрий", "محمد", "علی\u200cرضا", "प्रिया", "สมชาย", "Nguyễn", "ジョン・スミス"),
        *("card_shark", "Tom & Ida", "Ida (7b)", "Ida <3", "Lena 🍀", "🍀", "Ida ❤\ufe0f", "🇩🇪"),
        *("👩🏽\u200d🚀", "🏳\ufe0f\u200d🌈", "1\ufe0f\u20e3", "བཀྲ་ཤིས", "ג׳ורג׳", "Հա՛յկ", "「李」"),
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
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
        *((name, "“Bank” is taken") for name in ("Вank", "ВАNК", "bаnk", "ꓐank")),
        ("DeIeted pIayer", "deleted accounts"),
        ("#7", "“#”"),
        ("＃7", "“#”"),
        ("Anna\u2800", "U+2800"),
        ("Anna\U000e0061", "U+E0061"),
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
@example("™\ufe0f\u0301")
@example("❤\ufe0f\ufe0f")
@example("a﹘b")
def test_the_name_as_typed_and_as_stored_are_one_name(typed):
    stored = tidy_name(typed)
    assert tidy_name(stored) == stored
    assert name_key(stored) == name_key(typed)


@pytest.mark.parametrize(
    ("stored", "new"),
    [
        *(("Anna", new) for new in ("Аnna", "аnnа", "ΑΝΝΑ", "Аn\u200dna")),
        ("Аnna", "Anna"),
        ("Ida", "lda"),
        ("Zoë", "Zoё"),
        ("Вера", "Bepa"),
        ("علي", "علی"),
    ],
)
def test_a_name_that_only_looks_like_another_is_refused(db, stored, new):
    create_player(stored)
    with pytest.raises(Refused) as refusal:
        create_player(new)
    assert refusal.value.code == Code.NAME_LOOKS_TAKEN
    assert Player.objects.count() == 1


def test_ordinary_distinct_names_live_side_by_side(db):
    names = (
        "Jürgen Jurgen Anna Анна Αννα Tom Том Ian Lan Amie Arnie Ali All Lena🍀 Lena🎲 민수 민서"
    )
    for name in names.split():
        create_player(name)
    assert Player.objects.count() == len(names.split())


def test_an_emoji_logs_in_with_or_without_its_colour(db):
    player = new_player("Ida ❤\ufe0f")
    assert Player.objects.get_by_natural_key("ida ❤") == player


def test_deleting_erases_the_shape_of_the_name(player):
    delete_player(player)
    assert Player.objects.get(pk=player.pk).name_shape == ""


def test_stored_lookalikes_are_migrated_and_keep_their_own_logins(db):
    latin, cyrillic = new_player("Anna"), new_player("Аnna")
    Player.objects.update(name_shape="")
    (name,) = [m.name for m in iter_modules(migrations.__path__) if "fill_name_shapes" in m.name]
    import_module(f"tables.migrations.{name}").fill(apps, None)
    assert Player.objects.get_by_natural_key("Anna") == latin
    assert Player.objects.get_by_natural_key("Аnna") == cyrillic
    assert {*Player.objects.lookalikes("Annа")} == {latin, cyrillic}


def test_a_name_stays_text_in_a_page(client, games):
    client.force_login(new_player("<b>Tom</b> &amp; Ida"))
    assert "<b>Tom</b> &amp; Ida" in text(client.get("/account/"))
