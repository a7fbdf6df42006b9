from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.history.views import lists
from tests.helpers import (
    adjust_balance,
    play_round,
)
from tests.markup import links, one, select, text, texts

WELCOME = ("Starting balance", "+€100.00", "€100.00")


def entries(response):
    return [(text(row, "th b"), *texts(row, "td")) for row in select(response, "tbody tr")]


def test_every_transfer_is_listed_with_its_round(owner, player):
    round_ = play_round(player)
    response = owner.get("/statement/")
    assert entries(response) == [
        ("Payout", "+€20.00", "€110.00"),
        ("Bet", "−€10.00", "€90.00"),
        WELCOME,
    ]
    assert links(response).count(round_.get_absolute_url()) == 2


def test_a_reason_is_shown_as_text(owner, player):
    adjust_balance(player, 5_00, reason="<b>Prize</b>")
    assert "<b>Prize</b>" in text(owner.get("/statement/"))


def test_a_stranger_sees_only_their_own(stranger, player):
    play_round(player)
    assert entries(stranger.get("/statement/")) == [WELCOME]


def test_a_visitor_is_asked_to_log_in(visitor):
    assert visitor.get("/statement/").url == "/login/?next=/statement/"


def test_older_transfers_are_on_the_next_page(owner, player, monkeypatch):
    monkeypatch.setattr(lists, "TRANSFERS_PER_PAGE", 2)
    play_round(player)
    older = one(owner.get("/statement/"), "a[rel=next]")["href"]
    assert entries(owner.get("/statement/" + older)) == [WELCOME]


def test_more_transfers_take_no_more_queries(owner, player, django_assert_num_queries):
    owner.get("/statement/")
    with CaptureQueriesContext(connection) as captured:
        owner.get("/statement/")
    few = len(captured)
    for _ in range(5):
        play_round(player)
    with django_assert_num_queries(few):
        owner.get("/statement/")
