"""The form that opens a match."""

import pytest

from tables.matches.services import lifecycle
from tables.models import HouseRules, Match
from tests.markup import one, text
from tests.web_client import fill, submit

NEW = "/matches/new/"
LEAST = {"game": "casino", "rounds": "5", "mode": "duplicate"}


def test_three_fields_are_enough(owner, player):
    response = owner.post(NEW, LEAST)
    match = Match.objects.get()
    assert response["Location"] == match.get_absolute_url()
    assert match.starting_balance == 100_000
    assert match.hours == 24
    assert match.entries.get().player == player


def test_the_other_settings_are_kept(owner):
    submit(owner.get(NEW + "?game=european"), ".new-match", hours="3", sit_out="on")
    match = Match.objects.get()
    assert match.game.slug == "european"
    assert match.hours == 3
    assert not match.entries.exists()


@pytest.mark.parametrize(
    "typed",
    ["2,500", "2.500", "2 500", "2\u202f500", "2’500", " ２５００ ", "2.500,00", "2500 Chips"],
)
def test_chips_are_read_as_people_type_them(owner, typed):
    owner.post(NEW, LEAST | {"chips": typed})
    assert Match.objects.get().starting_balance == 250_000


@pytest.mark.parametrize(
    ("field", "typed", "words"),
    [
        ("rounds", "4", "from 5 to 50"),
        ("rounds", "51", "from 5 to 50"),
        ("rounds", "", "from 5 to 50"),
        ("rounds", "20.000", "from 5 to 50"),
        ("rounds", "5²", "from 5 to 50"),
        ("chips", "2.5", "whole number"),
        ("chips", "0", "whole number"),
        ("chips", "9" * 5000, "whole number"),
        ("mode", "solo", "two ways"),
        ("game", "poker", "valid choice"),
        ("hours", "2", "valid choice"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_setting_is_named_at_its_field(owner, field, typed, words):
    page = owner.post(NEW, LEAST | {field: typed})
    assert words in text(page, f"#id_{field}_error")
    assert not Match.objects.exists()


def test_too_few_chips_for_the_game_are_named_in_chips(owner):
    HouseRules.objects.filter(slug="casino").update(min_bet=500)
    page = owner.post(NEW, LEAST | {"chips": "4"})
    assert "at least 5 chips" in text(page, "#id_chips_error")
    assert one(page, "[name=mode][checked]")["value"] == "duplicate"


def test_sent_twice_it_opens_one_match(owner):
    form = fill(owner.get(NEW), ".new-match")
    assert form.send()["Location"] == form.send()["Location"]
    assert Match.objects.count() == 1


def test_the_limit_on_open_matches_is_stated(owner, monkeypatch):
    monkeypatch.setattr(lifecycle, "MOST_OPEN", 2)
    for _each in range(3):
        page = owner.post(NEW, LEAST)
    assert "2 open matches" in text(page, ".errorlist")
