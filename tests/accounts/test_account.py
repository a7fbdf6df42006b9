from pathlib import Path

import pytest
from django.contrib.sessions.models import Session
from django.db import connection

from blackjack_site.middleware.login_cookie import cookie_names
from tables.models import Player
from tests.conftest import client_of
from tests.helpers import (
    balance,
    delete_player,
    new_player,
    password_link,
    play_round,
    set_suspended,
)
from tests.markup import text
from tests.web_client import HTMX, Browser, fill, submit

PASSWORD = "seven red herrings"
NEW = {"new_password1": PASSWORD, "new_password2": PASSWORD}


def log_in(name, password=PASSWORD):
    return fill(Browser().get("/login/"), "main form", username=name, password=password).send()


def send_form(client, path, **typed):
    return fill(client.get(path), "main form", **typed).send()


@pytest.mark.parametrize("path", ["/account/", "/account/password/", "/account/delete/"])
def test_account_pages_are_each_players_own(owner, stranger, visitor, path):
    assert "Jürgen" in text(owner.get(path))
    assert "Jürgen" not in stranger.get(path).text
    assert visitor.get(path).url == f"/login/?next={path}"


def test_a_password_opens_the_account_elsewhere_in_any_case(owner):
    assert log_in("Jürgen").status_code == 200
    send_form(owner, "/account/password/", **NEW)
    assert log_in(" JÜRGEN ").status_code == 302
    assert owner.get("/account/").status_code == 200


def test_changing_a_password_takes_the_old_one(owner):
    send_form(owner, "/account/password/", **NEW)
    other = {"new_password1": "nine blue whales", "new_password2": "nine blue whales"}
    assert send_form(owner, "/account/password/", **other).status_code == 200
    assert send_form(owner, "/account/password/", old_password=PASSWORD, **other).status_code == 302
    assert log_in("Jürgen", "nine blue whales").status_code == 302


def test_logging_out_without_a_password_warns_first(owner):
    warning = owner.post("/logout/", follow=True)
    assert "cannot get back" in text(warning)
    assert warning.wsgi_request.method == "GET"  # Back would have to send a POST again.
    assert owner.get("/account/").status_code == 200
    submit(owner.get("/logout/"), "[name=sure]")
    assert owner.get("/account/").status_code == 302


def test_a_login_lasts_a_year_and_visits_renew_it(owner):
    session = owner.session
    session["renewed"] = 0
    session.save()
    expiry = Session.objects.get().expire_date
    assert owner.get("/").cookies[cookie_names()[0]]["max-age"] == 365 * 24 * 3600
    assert Session.objects.get().expire_date > expiry
    assert cookie_names()[0] not in owner.get("/").cookies


def test_wrong_passwords_lock_one_name_and_not_the_address(player, boss):
    spellings = ["Jürgen", "JÜRGEN"] * 5
    assert [log_in(name, "wrong").status_code for name in spellings] == [200] * 9 + [429]
    assert log_in("Boss", "a long passphrase").status_code == 302


def test_deleting_takes_the_name_and_ends_every_login(owner, player):
    elsewhere = client_of(player)
    assert "Nothing was deleted" in text(send_form(owner, "/account/delete/", name="Ada"))
    send_form(owner, "/account/delete/", name="jürgen")
    assert balance(player) == 0
    assert not Player.objects.filter(name="Jürgen").exists()
    assert elsewhere.get("/account/").status_code == 302


def test_a_set_password_link_works_once(visitor, player, boss):
    link = password_link(player, author=boss)
    assert send_form(visitor, visitor.get(link).url, **NEW).url == "/account/"
    assert "Jürgen" in text(visitor.get("/account/"))
    assert "no longer works" in text(Browser().get(link))


def test_a_set_password_link_expires(visitor, player, boss, settings):
    link = password_link(player, author=boss)
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert "no longer works" in text(visitor.get(link))


def test_a_suspended_player_is_told_and_keeps_the_login(owner, player):
    set_suspended(player, True)
    page = owner.get("/play/classic/")
    assert page.status_code == 403
    assert "is suspended" in text(page)
    assert owner.post("/", headers=HTMX)["HX-Refresh"] == "true"
    set_suspended(player, False)
    assert owner.get("/account/").status_code == 200


def test_the_only_admin_cannot_delete_their_account(staff):
    assert "only admin" in text(send_form(staff, "/account/delete/", name="Boss"))
    assert Player.objects.filter(is_superuser=True).exists()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="reads SQLite's files")
def test_a_deleted_name_is_in_no_file(transactional_db, games):
    player = new_player("Zebulon")
    play_round(player)
    delete_player(player)
    database = Path(connection.settings_dict["NAME"])
    for file in database.parent.glob(f"{database.name}*"):
        assert b"zebulon" not in file.read_bytes().lower()


def test_a_visitor_has_nothing_to_log_out_of(visitor):
    assert visitor.get("/logout/").url == "/"
