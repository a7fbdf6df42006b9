import uuid

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.services import ledger
from tables.views.history import pages
from tests.helpers import play_round


def entries(response):
    rows = response.context["page"].rows
    return [(row.kind, row.signed_amount, row.balance_after) for row in rows]


def test_every_transfer_is_listed_with_its_round(owner, player):
    round_ = play_round(player)
    response = owner.get("/statement/")
    assert entries(response) == [
        ("payout", 20_00, 110_00),
        ("bet", -10_00, 90_00),
        ("welcome", 100_00, 100_00),
    ]
    assert response.text.count(round_.get_absolute_url()) == 2
    assert "−€10.00" in response.text


def test_a_reason_is_shown_as_text(owner, player, boss):
    ledger.adjust(player, 5_00, reason="<b>Prize</b>", author=boss, key=uuid.uuid4())
    assert "&lt;b&gt;Prize&lt;/b&gt;" in owner.get("/statement/").text


def test_a_stranger_sees_only_their_own(stranger, player):
    play_round(player)
    assert entries(stranger.get("/statement/")) == [("welcome", 100_00, 100_00)]


def test_a_visitor_is_asked_to_log_in(visitor):
    assert visitor.get("/statement/").url == "/login/?next=/statement/"


def test_older_transfers_are_on_the_next_page(owner, player, monkeypatch):
    monkeypatch.setattr(pages, "TRANSFERS_PER_PAGE", 2)
    play_round(player)
    older = owner.get("/statement/").context["page"].older
    assert entries(owner.get("/statement/", {"before": older})) == [("welcome", 100_00, 100_00)]


def test_more_transfers_take_no_more_queries(owner, player, django_assert_num_queries):
    owner.get("/statement/")
    with CaptureQueriesContext(connection) as captured:
        owner.get("/statement/")
    few = len(captured)
    for _ in range(5):
        play_round(player)
    with django_assert_num_queries(few):
        owner.get("/statement/")
