"""Bodies that end early, headers that cannot be read, hidden origins and huge ids."""

from io import BytesIO
from urllib.parse import urlencode

import pytest
from django.contrib.auth.models import Group
from django.core.signals import request_started
from django.db import close_old_connections
from django.test import RequestFactory

from blackjack_site.wsgi import application
from tables.models import Bet
from tests.markup import one, select, text
from tests.web_client import fill

HUGE = "9" * 25


@pytest.mark.parametrize(("missing", "status", "bets"), [(0, 302, 1), (1, 400, 0)])
def test_only_a_whole_body_places_a_bet(owner, missing, status, bets):
    form = fill(owner.get("/play/classic/", follow=True), "#deal")
    fields = {name: value for name, value in form.fields.items() if name != "bet"}
    body = urlencode(fields | {"bet": "25"}).encode()
    arrived = {"wsgi.input": BytesIO(body[: len(body) - missing])}
    page = owner.generic("POST", form.action, body, "application/x-www-form-urlencoded", **arrived)
    assert page.status_code == status
    assert Bet.objects.count() == bets


@pytest.mark.parametrize("length", ["many", "-1"])
def test_an_unreadable_length_is_named(client, length):
    assert "Content-Length header" in text(client.post_as_is("/", CONTENT_LENGTH=length))


@pytest.fixture
def _connections_left_alone():
    """As the test client does, since these tests may not touch the database."""
    request_started.disconnect(close_old_connections)
    yield
    request_started.connect(close_old_connections)


@pytest.mark.usefixtures("_connections_left_alone")
@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize(
    "header",
    [
        "a; b*=x''%ff",
        "a; b*=idna''%ff",
        "a; b*=undefined''%ff",
        "a; b*=1; b*0=2",
        "a; charset*=utf-8''%00",
        "a; charset=hex",
        "multipart/form-data; boundary=x; charset=undefined",
    ],
)
def test_an_unreadable_content_type_is_named(method, header):
    environ = RequestFactory().generic(method, "/?a=%ff").environ | {"CONTENT_TYPE": header}
    statuses = []
    body = b"".join(application(environ, lambda status, headers: statuses.append(status)))
    assert statuses == ["400 Bad Request"]
    assert b"Content-Type header" in body


@pytest.mark.parametrize("address", ["/", "/admin/login/"])
def test_pages_override_a_proxys_referrer_policy(visitor, address):
    page = visitor.get(address, follow=True)
    assert one(page, "head meta[name=referrer]")["content"] == "same-origin"


@pytest.mark.parametrize(
    ("headers", "cause"),
    [
        ({"Origin": "null"}, "did not say"),
        ({}, "did not say"),
        ({"Origin": "https://other.example.org", "Sec-Fetch-Site": "cross-site"}, "another site"),
    ],
)
def test_a_hidden_or_foreign_origin_is_refused_and_blames_no_setting(visitor, headers, cause):
    page = visitor.post("/", {"name": "Ida"}, headers=headers, secure=True)
    assert page.status_code == 403
    assert cause in text(page)
    assert "BLACKJACK_URL" not in text(page)


@pytest.mark.parametrize("value", [HUGE, f"-{HUGE}", "\0"])
@pytest.mark.parametrize("field", ["groups", "user_permissions", "permissions"])
def test_an_impossible_id_in_the_admin_is_an_error_of_its_field(staff, player, field, value):
    page = "auth/group/add" if field == "permissions" else f"tables/player/{player.pk}/change"
    answer = staff.post(f"/admin/{page}/", {"name": "Clerks", field: value})
    assert select(answer, f".field-{field} .errorlist")


def test_a_real_group_is_still_accepted(staff, player):
    group = Group.objects.create(name="Clerks")
    staff.post(f"/admin/tables/player/{player.pk}/change/", {"groups": group.pk})
    assert player.groups.get() == group


@pytest.mark.parametrize("action", ["link", "suspend", "adjust"])
def test_a_huge_id_in_an_admin_address_finds_nothing(staff, action):
    answer = staff.post(f"/admin/tables/player/{HUGE}/{action}/")
    assert answer.status_code == 404
