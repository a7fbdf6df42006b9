from copy import deepcopy

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.utils.http import urlsafe_base64_encode

from tables.accounts.services import passwords, players
from tables.core.locking import WriteConflict
from tables.models import Player
from tests.helpers import password_link
from tests.markup import select, text
from tests.web_client import Browser, fill

NEW = {"new_password1": "a new passphrase", "new_password2": "a new passphrase"}


class ReleasedTokens(PasswordResetTokenGenerator):
    def _make_hash_value(self, user, timestamp):
        return f"{super()._make_hash_value(user, timestamp)}(True, False, False)"


def released_link(player, author):
    uid = urlsafe_base64_encode(str(player.pk).encode())
    return f"/set-password/{uid}/{ReleasedTokens().make_token(player)}/"


def works(link):
    return bool(select(Browser().get(link, follow=True), "[name=new_password1]"))


def form_behind(link, browser):
    return fill(browser.get(link, follow=True), "main form", **NEW)


def who(browser):
    return str(browser.get("/").wsgi_request.user)


@pytest.mark.parametrize("make", [password_link, released_link])
def test_a_newer_link_ends_an_older_one(player, boss, make):
    older = make(player, boss)
    assert works(older)
    assert works(password_link(player, boss))
    assert not works(older)


@pytest.mark.parametrize("make", [password_link, released_link])
def test_a_lifted_suspension_does_not_revive_a_link(player, boss, make):
    link = make(player, boss)
    players.set_suspended(player, True, author=boss)
    players.set_suspended(player, False, author=boss)
    assert not works(link)


def test_an_open_form_ends_with_its_link(visitor, player, boss):
    form = form_behind(password_link(player, boss), visitor)
    password_link(player, boss)
    assert "no longer works" in text(form.send())
    assert not Player.objects.get(pk=player.pk).has_usable_password()


def test_a_link_warns_before_it_replaces_a_name_only_login(stranger, player, boss):
    link = password_link(player, boss)
    assert "logged in as 李明" in text(stranger.get(link, follow=True), "#loses-account")
    assert who(stranger) == "李明"
    form_behind(link, stranger).send()
    assert who(stranger) == "Jürgen"


def test_a_form_without_the_warning_gets_it_first(stranger, player, boss):
    address = stranger.get(password_link(player, boss)).url
    assert select(stranger.post(address, NEW), "#loses-account")
    assert who(stranger) == "李明"


@pytest.mark.parametrize("fixture", ["visitor", "owner", "staff"])
def test_no_warning_where_nothing_is_lost(request, player, boss, fixture):
    browser = request.getfixturevalue(fixture)
    assert not select(browser.get(password_link(player, boss), follow=True), "#loses-account")


@pytest.mark.parametrize("answer_lost", [True, False])
@pytest.mark.parametrize("fixture", ["visitor", "owner", "stranger"])
def test_the_form_counts_once(request, player, boss, fixture, answer_lost):
    browser = request.getfixturevalue(fixture)
    form = form_behind(password_link(player, boss), browser)
    cookies = deepcopy(browser.cookies)
    form.send()
    saved = Player.objects.get(pk=player.pk).password
    if answer_lost:
        browser.cookies = cookies
    assert form.send().get("Location") == "/account/"
    assert who(browser) == "Jürgen"
    assert Player.objects.get(pk=player.pk).password == saved


def test_a_used_link_opens_nothing_in_another_browser(visitor, player, boss):
    form = form_behind(password_link(player, boss), visitor)
    form.send()
    other = Browser()
    assert "no longer works" in text(other.post(form.action, NEW))
    assert who(other) == "AnonymousUser"


def test_of_two_requests_that_passed_the_check_only_one_saves(player):
    same_moment = Player.objects.get(pk=player.pk)
    passwords.set_password(player, "first hash", "first form")
    with pytest.raises(WriteConflict):
        passwords.set_password(same_moment, "second hash", "second form")


def link_button(staff, player):
    page = staff.get(f"/admin/tables/player/{player.pk}/change/")
    return fill(page, "form[action$='/link/']")


def test_the_admins_button_counts_once(staff, player):
    form = link_button(staff, player)
    first, second = text(form.send(), "#link"), text(form.send(), "#link")
    assert works(first)
    assert works(second)
    assert LogEntry.objects.count() == 1


def test_resending_an_old_admin_form_revives_no_link(staff, player):
    old_form = link_button(staff, player)
    first = text(old_form.send(), "#link")
    link_button(staff, player).send()
    assert not works(first)
    old_form.send()
    assert not works(first)
