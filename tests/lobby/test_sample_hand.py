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
@pytest.mark.parametrize(
    ("move", "verdict"), [("hit", "“Hit” is right."), ("stand", "“Stand” costs €")]
)
def test_a_move_gets_a_verdict_and_the_values(visitor, move, verdict, htmx):
    page = fill(visitor.get(TWELVE_AGAINST_TEN), f"[value={move}]").send(htmx)
    assert cards(page) == ["TS", "2H", "KD"]
    assert text(page, ".verdict").startswith(verdict)
    assert texts(page, ".hint dt") == ["Hit", "Stand"]


def test_the_next_hand_is_another_one_and_unanswered(visitor):
    page = submit(visitor.get(TWELVE_AGAINST_TEN + "&move=hit"), "#another-hand")
    assert cards(page) != ["TS", "2H", "KD"]
    assert not select(page, ".verdict")


def test_nothing_is_stored(visitor):
    with CaptureQueriesContext(connection) as queries:
        submit(visitor.get("/"), "[value=hit]")
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_trying_a_hand_keeps_where_the_visitor_was_heading(visitor):
    page = submit(visitor.get("/play/casino/", follow=True), "[value=hit]")
    assert fill(page, "#sign-up", name="Ada").send().url == "/play/casino/"


@pytest.mark.parametrize("typed", ["", "x", "TS", "TS TH TD 5C", "A A A A A A", "\0"])
def test_an_impossible_hand_is_replaced(visitor, typed):
    page = visitor.get("/", {"cards": typed, "move": "hit"})
    assert text(page, ".verdict") == "This game has no such hand, so here is another."


def test_a_move_that_the_hand_does_not_allow_asks_again(visitor):
    page = visitor.get(TWELVE_AGAINST_TEN + "&move=split")
    assert texts(page, "[name=move]") == ["Hit", "Stand"]


@pytest.mark.parametrize("slug", PRESETS)
def test_every_hand_dealt_leaves_a_choice(slug):
    random = Random(2)
    assert all(len(deal(PRESETS[slug], random).options) > 1 for _ in range(30))
