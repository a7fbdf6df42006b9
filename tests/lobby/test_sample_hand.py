"""The hand that anyone can try on the front page."""

from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.engine import PRESETS
from tables.lobby.presenters.sample_hand import deal
from tests.markup import cards, select, text, texts
from tests.web_client import fill, submit

TWELVE_AGAINST_TEN = "/?cards=TS+2H+KD"


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr("tables.lobby.views.sample_hand.random", Random(1))


@pytest.mark.parametrize("htmx", [False, True])
def test_hit_deals_a_card_and_the_coach_remarks_on_it(visitor, htmx):
    page = fill(visitor.get(TWELVE_AGAINST_TEN), "[value=hit]").send(htmx)
    assert select(page, ".own [data-card=TS]")
    assert len(select(page, ".own [data-card]")) == 3
    assert text(page, ".verdict") == "Well played: “Hit” is right with 12 against 10."


def test_after_a_stand_the_dealer_plays_and_another_hand_follows(visitor):
    page = visitor.get(TWELVE_AGAINST_TEN + "&move=stand")
    assert int(text(page, ".dealer .total")) >= 17
    assert select(page, ".result")
    assert text(page, ".verdict").startswith("With 12 against 10 I’d pick “Hit”: €1.")
    page = submit(page, "#another-hand")
    assert not {"TS", "2H", "KD"} <= set(cards(page))
    assert not select(page, ".verdict, .result")


def test_a_pair_offers_every_move_and_both_halves_are_played(visitor):
    page = visitor.get("/?cards=8S+8H+6D")
    assert texts(page, "[name=move] b") == ["Hit", "Stand", "Double", "Split", "Surrender"]
    for move in ("split", "stand", "stand"):
        page = submit(page, f"button[value={move}]")
    assert len(select(page, ".own .outcome")) == 2


@pytest.mark.parametrize("typed", ["TS 6H AD", "2S 3H 4D 9C", "T 6 T"])
def test_any_hand_in_an_address_gets_its_move(visitor, typed):
    page = visitor.get("/sample-hand/", {"cards": typed, "move": "hit"})
    assert len(select(page, ".own [data-card]")) == len(typed.split())


def test_in_german_the_hand_is_one_of_17_und_4(visitor):
    page = visitor.get("/sample-hand/?cards=T+6+T", headers={"accept-language": "de"})
    assert texts(page, "[name=move] b") == ["Karte", "Halten"]


def test_nothing_is_stored(visitor):
    with CaptureQueriesContext(connection) as queries:
        submit(visitor.get("/"), "[value=hit]")
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_trying_a_hand_keeps_where_the_visitor_was_heading(visitor):
    page = submit(visitor.get("/play/casino/", follow=True), "[value=hit]")
    assert fill(page, "#sign-up", name="Ada").send().url == "/play/casino/"


@pytest.mark.parametrize("typed", ["", "x", "TS", "TS TH TD 5C", "A K 5 9", "30xA 5", "\0"])
def test_an_impossible_hand_is_replaced(visitor, typed):
    page = visitor.get("/", {"cards": typed, "move": "hit"})
    assert text(page, ".remark") == "This game has no such hand, so here is another."


def test_a_move_that_the_hand_does_not_allow_asks_again(visitor):
    page = visitor.get(TWELVE_AGAINST_TEN + "&move=split")
    assert texts(page, "[name=move] b") == ["Hit", "Stand", "Double", "Surrender"]


@pytest.mark.parametrize("slug", PRESETS)
def test_every_hand_dealt_leaves_a_choice(slug):
    random = Random(2)
    assert all(len(deal(PRESETS[slug], random).options) > 1 for _ in range(30))
