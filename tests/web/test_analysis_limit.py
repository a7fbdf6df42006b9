import threading
from itertools import count

import pytest

from tables.coach import analysis, values
from tables.web import analysis_limit
from tests.markup import text
from tests.web_client import HTMX

PAGE = "/own-table/?variant=17-und-4&decks=1"
OTHER = "/own-table/?variant=17-und-4&decks=2"


@pytest.fixture(autouse=True)
def _one_analysis_allowed(monkeypatch):
    monkeypatch.setattr(analysis_limit, "MOST_ANALYSES", 1)
    each_request_takes(0.3, monkeypatch)
    for cache in (analysis._slot, values._return, values._odds):
        cache.cache_clear()


def each_request_takes(seconds, monkeypatch):
    monkeypatch.setattr(analysis_limit, "thread_time", count(0, seconds).__next__)


def test_past_the_limit_the_page_says_to_wait(visitor):
    assert visitor.get(PAGE).status_code == 200
    refused = visitor.get(OTHER)
    assert refused.status_code == 429
    assert "Try again in a few minutes" in text(refused)


def test_a_known_answer_is_given_past_the_limit_and_past_a_full_line(visitor, monkeypatch):
    visitor.get(PAGE)
    assert visitor.get(PAGE).status_code == 200
    monkeypatch.setattr(analysis_limit, "_line", threading.Semaphore(0))
    assert visitor.get(PAGE, REMOTE_ADDR="192.0.2.1").status_code == 200


def test_htmx_gets_the_refusal_as_plain_text(visitor):
    visitor.get(PAGE)
    assert visitor.get(OTHER, headers=HTMX).text.startswith("Your network has started")


def test_an_answer_from_the_cache_does_not_count(visitor, monkeypatch):
    each_request_takes(0.01, monkeypatch)
    visitor.get(PAGE)
    assert visitor.get(OTHER).status_code == 200


def test_a_long_analysis_counts_several_times(visitor, monkeypatch):
    monkeypatch.setattr(analysis_limit, "MOST_ANALYSES", 4)
    each_request_takes(2, monkeypatch)
    visitor.get(PAGE)
    assert visitor.get(OTHER).status_code == 429


@pytest.mark.parametrize(("second", "status"), [("2001:db8::2", 429), ("2001:db8:1::1", 200)])
def test_an_ipv6_network_counts_as_one_address(visitor, second, status):
    visitor.get(PAGE, REMOTE_ADDR="2001:db8::1")
    assert visitor.get(OTHER, REMOTE_ADDR=second).status_code == status


def test_a_listed_games_chart_is_never_refused(visitor):
    visitor.get(PAGE)
    assert visitor.get("/games/17-und-4/").status_code == 200


@pytest.mark.parametrize(("then", "status"), [("rules", 200), ("practice", 429)])
def test_an_unlisted_games_practice_is_limited_but_not_its_stored_chart(owner, then, status):
    page = owner.post("/own-table/", {"variant": "17-und-4", "decks": "1", "then": then}).url
    assert owner.get(page).status_code == status


def test_rules_that_have_a_game_can_be_chosen_past_the_limit(owner, stranger):
    rules = {"variant": "17-und-4", "decks": "1"}
    table = owner.post("/own-table/", rules).url
    assert stranger.post("/own-table/", rules).url == table


def test_new_rules_cannot_be_chosen_past_the_limit(owner):
    owner.get(PAGE)
    assert owner.post("/own-table/", {"variant": "17-und-4", "decks": "2"}).status_code == 429


def test_a_full_line_refuses_and_does_not_wait(visitor, monkeypatch):
    monkeypatch.setattr(analysis_limit, "_line", threading.Semaphore(0))
    assert "Many calculations are running" in text(visitor.get(PAGE))
