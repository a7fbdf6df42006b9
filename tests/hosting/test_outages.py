import logging
from contextlib import contextmanager

import pytest
from django.db import IntegrityError, InterfaceError, OperationalError, connection

from blackjack_site.logs import DiscreetFormatter, OnceAMinute
from tests.helpers import balance
from tests.markup import one, text
from tests.web_client import Sitting, hook

pytestmark = pytest.mark.django_db(transaction=True)


@contextmanager
def failing(error, words=""):
    def execute(run, sql, *args):
        if words in sql:
            raise error
        return run(sql, *args)

    with connection.execute_wrapper(execute):
        yield


@pytest.fixture
def owner(owner):
    owner.raise_request_exception = False
    return owner


@pytest.mark.parametrize("error", [OperationalError, InterfaceError])
@pytest.mark.parametrize("path", ["/", "/history/", "/admin/", "/nowhere/"])
def test_with_the_database_gone_every_page_says_try_again(owner, path, error):
    with failing(error):
        page = owner.get(path, headers={"Accept-Language": "de"})
        assert owner.get("/healthz").status_code == 503
    assert (page.status_code, "Versuch es gleich noch einmal" in text(page)) == (503, True)
    assert owner.get("/history/").status_code == owner.get("/healthz").status_code == 200


@pytest.mark.parametrize(("referer", "back"), [("/account/", "/account/"), ("//example.org/", "/")])
def test_trying_again_leads_back_to_the_form_on_this_site(owner, referer, back):
    with failing(OperationalError):
        page = owner.post("/account/", headers={"Referer": referer})
    assert one(page, "main a.primary")["href"] == back


def test_a_session_that_cannot_be_saved_is_an_outage(owner):
    with failing(OperationalError, 'UPDATE "django_session"'):
        assert owner.get("/").status_code == 503


def test_a_fault_of_our_own_is_no_outage(owner):
    with failing(IntegrityError):
        assert owner.get("/").status_code == 500


@pytest.mark.parametrize("first", ["bet", "health check"])
def test_a_read_only_connection_is_replaced(owner, player, first):
    sitting = Sitting(owner, player)
    form = sitting.form("deal", bet="10")
    read_only = {
        "sqlite": "PRAGMA query_only=ON",
        "postgresql": "SET default_transaction_read_only=on",
    }
    with connection.cursor() as cursor:
        cursor.execute(read_only[connection.vendor])
    assert (form.send(htmx=True) if first == "bet" else owner.get("/healthz")).status_code == 503
    assert balance(player) == 100_00
    assert hook(sitting.deal(), "balance") == "9000"


def logged(message, error):
    record = {"msg": message, "exc_info": (type(error), error, None)}
    return DiscreetFormatter().format(logging.makeLogRecord(record))


def test_an_outage_is_one_line_in_the_log():
    line = logged("Service Unavailable: /", OperationalError("disk is full"))
    assert line == "Service Unavailable: / (database: disk is full)"


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ("/set-password/MQ/{}/", "d1x2-0a1b2c"),
        ("/shared/{}/record.json", "Zx_81-k"),
        ("/tables/{}/", "0f8fad5b-d9cb-469f-a165-70867728950e"),
        ("seed {}", "a1" * 32),
        ("duplicate key\nDETAIL:  Key (name_key)=({}) already exists.", "jürgen"),
    ],
)
def test_the_log_has_the_error_and_no_secret(template, secret):
    entry = logged(template.format(secret), ValueError(template.format(secret)))
    assert "ValueError" in entry and secret not in entry


def test_a_repeated_complaint_is_logged_once_a_minute():
    seldom = OnceAMinute()
    complaints = [("gone", 1000), ("gone", 1059), ("full", 1059), ("gone", 1060)]
    records = [logging.makeLogRecord({"msg": msg, "created": at}) for msg, at in complaints]
    assert [seldom.filter(record) for record in records] == [True, False, True, True]


def test_the_sites_log_is_the_discreet_one():
    assert DiscreetFormatter in [type(each.formatter) for each in logging.getLogger().handlers]
