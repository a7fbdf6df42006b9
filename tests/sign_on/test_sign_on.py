from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.contrib.sessions.models import Session
from django.test import override_settings
from django.utils import timezone

from tables.accounts.services import players
from tables.core.refusals import Code
from tables.models import Player
from tables.sign_on import services
from tables.upkeep import pruning
from tests.conftest import client_of
from tests.groups.helpers import new_group, new_member
from tests.markup import one, select, text
from tests.web_client import HTMX, Browser, fill, submit

PASSWORD = "correct horse battery"


def signed_on(identity, browser=None):
    """The browser, with the header as WSGI spells it."""
    browser = browser or Browser()
    browser.defaults["HTTP_REMOTE_USER"] = identity.encode().decode("latin-1")
    return browser


def linked(identity, player):
    Player.objects.filter(pk=player.pk).update(identity=identity)
    return signed_on(identity)


def who(browser, **options):
    return browser.get("/me/", **options).wsgi_request.user.get_username()


def with_password(player):
    player.set_password(PASSWORD)
    player.save()
    return player


def admins_login(browser, boss):
    page = browser.get("/admin/", follow=True)
    return submit(page, "#login-form", username=with_password(boss).name, password=PASSWORD)


@pytest.mark.parametrize(
    ("identity", "suggested"),
    [("Åsa", "Åsa"), ("kim@example.org", "kim"), ("C%C3%A9line", "Céline"), ("f" * 64, "")],
)
def test_a_first_visit_makes_one_player_and_goes_on(identity, suggested):
    page = signed_on(identity).get("/tools/", follow=True)
    assert one(page, "#id_name").get("value", "") == suggested
    form = fill(page, "#new-player", name="Newcomer")
    assert form.send().url == form.send().url == "/tools/"
    assert who(signed_on(identity)) == Player.objects.get().name == "Newcomer"


def test_the_same_name_opens_no_account(boss):
    browser = signed_on(boss.name)
    page = submit(browser.get("/", follow=True), "#new-player")
    assert "That name is taken" in text(page, "#new-player") and who(browser) == ""
    submit(page, "#new-player", name="Another")
    assert who(browser) == "Another" and not Player.objects.get(name="Another").is_staff


def test_a_login_from_before_opens_nothing_until_it_is_linked(player, owner):
    assert owner.get("/me/").status_code == 403
    page = signed_on(player.name, owner).get("/me/", follow=True)
    submit(page, "#link-earlier")
    assert who(owner) == who(signed_on(player.name)) == player.name


def test_an_admins_login_from_before_is_not_offered(boss):
    with override_settings(USER_HEADER=""):
        browser = client_of(boss)
    assert not select(signed_on("eve", browser).get("/", follow=True), "#link-earlier")
    browser.post("/sign-on/", {"way": "earlier"})
    assert who(browser) == ""


def test_an_account_is_linked_by_its_password_but_only_once(player):
    typed = {"username": with_password(player).name.upper(), "password": PASSWORD}
    first, second = (signed_on(each).get("/", follow=True) for each in ("one", "two"))
    wrong = submit(first, "#link-by-password", **typed | {"password": "guess"})
    assert "do not match" in text(wrong, "details[open]")
    submit(first, "#link-by-password", **typed)
    assert "someone else’s" in text(submit(second, "#link-by-password", **typed), "details")
    assert [who(first.client), who(second.client)] == [player.name, ""]


def test_newcomers_lock_nobody_out(player):
    for _visit in range(12):
        signed_on("newcomer").get("/")
    assert who(linked("j", player)) == player.name


def test_the_login_follows_the_header(player, other):
    browser, _ = linked("j", player), linked("o", other)
    form = fill(browser.get("/account/name/"), "main form", name="Renamed")
    signed_on("o", browser)
    assert form.send().status_code == 403 and not Player.objects.filter(name="Renamed")
    assert who(browser) == other.name
    assert signed_on("", browser).get("/me/", headers=HTMX)["HX-Refresh"] == "true"
    assert not Session.objects.exists()
    assert who(signed_on("J", browser)) == ""


def test_only_the_sockets_address_is_trusted(player, settings):
    settings.SITE_URL = urlsplit("http://testserver")
    browser = linked("j", player)
    assert who(browser, REMOTE_ADDR="192.0.2.1", HTTP_X_FORWARDED_FOR="127.0.0.1") == ""
    assert who(browser, HTTP_X_FORWARDED_FOR="192.0.2.1") == player.name
    assert who(browser, REMOTE_ADDR="::ffff:127.0.0.1") == player.name


@pytest.mark.parametrize(
    "address", ["/api/v1/me", "/metrics", "/manifest.webmanifest", "/static/no", "/me/../api/"]
)
def test_an_unchecked_address_neither_starts_nor_ends_a_login(player, address):
    browser = linked("j", player)
    browser.get(address)
    assert not Session.objects.exists()
    assert who(browser) == player.name
    signed_on("", browser).get(address)
    assert Session.objects.exists()


@pytest.mark.parametrize("sent", ["J\xfcrgen", "x" * 256, "a\0b"])
def test_an_unreadable_header_is_named(sent):
    page = Browser().get("/", HTTP_REMOTE_USER=sent)
    assert page.status_code == 400 and "Remote-User" in text(page, "main")


def test_no_login_of_the_sites_own_is_offered(player):
    group = new_group(player, "class")
    new_member(group, "Ada")
    browser, link = linked("j", player), group.get_absolute_url()
    for address in ("/", "/me/", "/account/", "/matches/join/", link, f"{link}members/"):
        words = text(page := browser.get(address), "body").lower()
        assert page.status_code == 200 and "password" not in words and "login code" not in words
        assert not select(page, "[href*=login], [formaction*=login], [action*=logout]")
    for address in ("/login/", "/login/code/", "/account/password/", "/account/login-code/"):
        assert browser.post(address).url == "/"
    assert Browser().post("/", {"name": "Walk-in"}).status_code == 403


@pytest.mark.parametrize("identity", ["", "j", "unknown"])
def test_the_admins_login_lasts_while_the_header_stays(player, boss, identity):
    linked("j", player)
    browser = signed_on(identity)
    assert admins_login(browser, boss).wsgi_request.path == "/admin/"
    assert who(browser) == boss.name
    assert who(signed_on("next", browser)) == who(signed_on("unknown", browser)) == ""


def test_an_admin_links_and_unlinks(player, other, boss):
    member, admin = linked("j", other), Browser()
    admins_login(admin, boss)

    def link(whom, identity):
        page = admin.get(f"/admin/tables/player/{whom.pk}/identity/")
        return submit(page, "form.action", identity=identity)

    assert who(member) == other.name
    assert f"linked to {other.name}" in text(link(player, "j"), ".errorlist")
    link(other, "")
    assert who(member) == ""
    link(player, " j ")
    assert who(member) == player.name


def test_only_a_superuser_links_staff(player, boss, refused):
    with refused(Code.STAFF_NEEDS_SUPERUSER):
        services.set_by_admin(boss, "mine", author=player)


def test_a_linked_player_is_suspended_and_deleted_but_not_pruned(player, other, boss):
    browser = linked("j", player)
    assert pruning.idle_players(timezone.now() + timedelta(days=2)) == [other]
    players.set_suspended(player, True, author=boss)
    assert "suspended" in text(browser.get("/"), "h1")
    players.delete_player(player)
    assert select(browser.get("/", follow=True), "#new-player")
