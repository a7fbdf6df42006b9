"""Finding a match by its code."""

import uuid

import pytest

from tables.core import codes
from tables.matches.services import lifecycle
from tables.models import Match, WrongCode
from tests import clock
from tests.markup import one, text
from tests.matches.helpers import open_match
from tests.web_client import submit

JOIN = "/matches/join/"


@pytest.fixture
def match(games):
    match, _players = open_match(names="Ada")
    Match.objects.update(code="CFHJKL")
    return match


def error(visitor, code, **options):
    return text(visitor.post(JOIN, {"code": code}, **options), "#id_code_error")


@pytest.mark.parametrize(
    "typed",
    [
        "cfh jkl",
        " Cfh–jkl.",
        "ｃｆｈー　ＪＫＬ",
        "\u200eC F H J K L",
        "Join: https://a.example{link}play/",
    ],
)
def test_a_code_or_link_is_read_as_people_type_it(visitor, match, typed):
    link = match.get_absolute_url()
    assert visitor.post(JOIN, {"code": typed.format(link=link)})["Location"] == link


def test_friends_leads_to_the_code_form(visitor, match):
    assert one(visitor.get("/friends/"), "#join")["action"] == JOIN
    page = submit(visitor.get(JOIN), ".code-form", code="cfhjkl")
    assert text(page, "h1") == "Match with Ada"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("", "Type the code"),
        ("CFHJK", "six letters"),
        ("CFHJK1", "“1”"),
        ("C" * 501, "at most 500"),
        (f"/matches/{uuid.UUID(int=1)}/", "no match"),
    ],
    ids=lambda value: value[:12],
)
def test_what_cannot_be_a_code_is_explained_and_not_counted(visitor, typed, words):
    assert words in error(visitor, typed)
    assert not WrongCode.objects.exists()


def test_a_code_ends_with_its_match(visitor, match):
    lifecycle.end(match.pk, match.host)
    assert "No open match" in error(visitor, "CFHJKL")


def test_wrong_codes_are_limited_for_each_network_and_hour(visitor, match, monkeypatch):
    monkeypatch.setattr(codes, "WRONG_PER_HOUR", 2)
    school = {"REMOTE_ADDR": "2001:db8::1"}
    for code in ("XXXXXX", "XXXXXX", "ZZZZZZ"):  # The same one counts once.
        assert "No open match" in error(visitor, code, **school)
    assert "2 wrong codes" in error(visitor, "CFHJKL", REMOTE_ADDR="2001:db8::2")
    assert visitor.post(JOIN, {"code": match.get_absolute_url()}, **school).status_code == 302
    assert visitor.post(JOIN, {"code": "CFHJKL"}).status_code == 302

    clock.wait(3601)
    assert visitor.post(JOIN, {"code": "CFHJKL"}, **school).status_code == 302
    error(visitor, "WWWWWW")
    assert WrongCode.objects.get().code == codes.digest("WWWWWW")[:6]
