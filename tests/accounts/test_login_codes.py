"""One-time login codes: who gets one, and what it opens."""

import pytest

from tables.accounts.services import login_codes
from tables.core import codes
from tables.core.refusals import Code
from tables.groups.services import members
from tables.matches.services import lifecycle
from tables.models import LoginCode, Player
from tests import clock
from tests.books import dump
from tests.conftest import client_of
from tests.groups.helpers import add, member_id, new_group, new_member
from tests.markup import one, select, text
from tests.matches.helpers import open_match
from tests.web_client import Browser, fill, submit

SHOW, USE, DAY = "/account/login-code/", "/login/code/", 24 * 60 * 60


@pytest.fixture
def group(player):
    return new_group(player, "class")


@pytest.fixture
def ada(group):
    return new_member(group, "Ada")


@pytest.fixture
def code(ada, player):
    return login_codes.give(ada, player, "a form")


def who_gets_in(code, browser=None):
    browser = browser or Browser()
    browser.post(USE, {"code": code})
    return str(browser.get("/").wsgi_request.user)


def test_a_leader_shows_a_code_that_works_once(owner, group, ada, visitor):
    form = fill(owner.get(f"{group.get_absolute_url()}members/"), "[name=player]")
    page = form.send()
    code = text(page, "#login-code")
    assert text(form.send(), "#login-code") == code and LoginCode.objects.count() == 1
    assert select(page, "[data-qr] svg")
    assert code.replace(" ", "") not in str(dump())

    scanned = visitor.get(USE, {"code": code.replace(" ", "")})
    assert not LoginCode.objects.get().used_by
    assert "logged in as Ada" in text(submit(scanned, ".code-form"))
    assert who_gets_in(code) == "AnonymousUser"


@pytest.mark.parametrize(
    "form", [str.lower, " - ".join, "https://a.example/login/code/?code={}".format]
)
def test_a_code_is_read_as_people_type_it(code, form):
    assert who_gets_in(form(code)) == "Ada"


def test_a_browser_that_lost_the_answer_gets_in_with_the_same_form(visitor, code):
    form = fill(visitor.get(USE), ".code-form", code=code)
    cookies = {name: each.value for name, each in visitor.cookies.items()}
    form.send()
    visitor.cookies.clear()
    visitor.cookies.load(cookies)
    assert "Hello, Ada" in text(form.send(follow=True))
    assert form.send().status_code == 302


def test_a_code_lasts_an_hour(code):
    clock.wait(3601)
    assert who_gets_in(code) == "AnonymousUser"


def get_password(player, leader, group):
    client_of(player).post(
        "/account/password/", dict.fromkeys(["new_password1", "new_password2"], "a long passphrase")
    )


@pytest.mark.parametrize(
    "change",
    [
        get_password,
        lambda ada, *_: Player.objects.filter(pk=ada.pk).update(is_staff=True),
        lambda ada, *_: Player.objects.filter(pk=ada.pk).update(is_active=False),
        lambda ada, *_: new_group(ada),
        lambda ada, _, group: members.leave(group.pk, ada),
        lambda ada, leader, group: members.remove(group.pk, leader, member_id(group, ada)),
    ],
    ids=["password", "staff", "suspended", "leads a group", "left", "removed"],
)
def test_no_code_is_given_or_taken_once_the_rule_fails(player, group, ada, code, change, refused):
    change(ada, player, group)
    assert who_gets_in(code) == "AnonymousUser"
    with refused(Code.NO_LOGIN_CODE):
        login_codes.give(ada, player, "another form")


def test_no_code_is_given_for_an_older_account_or_by_anyone_else(owner, group, ada, other):
    add(group, other)
    theirs = new_group(other, members=[ada])
    attempts = [(owner, other), (client_of(other), ada), (client_of(new_member(group, "Bo")), ada)]
    for client, player in attempts:
        assert client.post(SHOW, {"player": player.pk}).status_code == 403
    assert not select(client_of(other).get(f"{theirs.get_absolute_url()}members/"), "[name=player]")
    assert not LoginCode.objects.exists()


def test_a_host_helps_those_who_came_by_the_link_until_a_day_after_the_end(games, visitor):
    match, (host, _older) = open_match()
    invitation = visitor.get(match.get_absolute_url())
    assert "the host can give out a login code" in text(invitation)
    submit(invitation, "#sign-up", name="Cy")
    hosting = client_of(host)
    page = hosting.get(one(hosting.get(match.get_absolute_url()), "#help-log-in")["href"])
    assert text(page, "#player") == "Choose… Cy"
    form = fill(page, "#help", player=Player.objects.get(name="Cy").pk)
    lifecycle.end(match.pk, host)
    clock.wait(DAY - 60)
    assert who_gets_in(text(form.send(), "#login-code")) == "Cy"
    clock.wait(120)
    assert form.send().status_code == 403


def test_the_accounts_other_browsers_are_told_once_who_gave_it_out(ada, code, visitor):
    at_home = client_of(ada)
    who_gets_in(code, visitor)
    assert "Jürgen gave out a login code" in text(at_home.get("/"), ".login-code-news")
    assert not select(at_home.get("/"), ".login-code-news")
    assert not select(visitor.get("/"), ".login-code-news")


@pytest.mark.parametrize("path", ["/account/password/", "/account/delete/", SHOW])
def test_for_a_day_a_login_by_code_cannot_take_the_account(ada, code, visitor, path):
    who_gets_in(code, visitor)
    form = {
        "name": "Ada",
        "new_password1": "a long passphrase",
        "new_password2": "a long passphrase",
    }
    assert visitor.post(path, form).status_code == 403
    assert client_of(ada).get(path).status_code == 200
    clock.wait(DAY + 1)
    assert visitor.post(path, form).status_code in (200, 302)


def test_any_player_carries_their_login_to_another_device(staff):
    page = submit(staff.get(SHOW), "#own")
    assert not select(page, ".login-code-news")
    phone = Browser()
    arrived = phone.post(USE, {"code": text(page, "#login-code"), "next": SHOW}, follow=True)
    assert "logged in as Boss" in text(arrived) and select(arrived, "#own")


def test_a_new_password_withdraws_ones_own_code(player, group):
    code = login_codes.give(player, player, "a form")
    get_password(player, None, None)
    assert who_gets_in(code) == "AnonymousUser"


def test_a_login_by_code_leaves_a_shared_browsers_training_alone(visitor, ada, code):
    submit(visitor.get("/games/casino/course/hard/"), "main form[method=post]")
    assert Player.guests.exists()
    assert who_gets_in(code, visitor) == "Ada"
    assert not ada.course_runs.exists()


def test_wrong_codes_and_new_codes_are_limited(visitor, player, ada, code, refused, monkeypatch):
    monkeypatch.setattr(codes, "WRONG_PER_HOUR", 2)
    for wrong in ("X" * 15, "X" * 14 + "Z"):
        assert "does not work" in text(visitor.post(USE, {"code": wrong}), ".errorlist")
    assert "2 wrong codes" in text(visitor.post(USE, {"code": code}), ".errorlist")
    monkeypatch.setattr(login_codes, "MOST_A_DAY", 1)
    with refused(Code.TOO_MANY_LOGIN_CODES):
        login_codes.give(ada, player, "another form")


@pytest.mark.parametrize(
    ("name", "advice"),
    [("ada", "ask your group’s leader"), ("Jürgen", "in the browser where"), ("Boss", "log in if")],
)
def test_a_taken_name_says_what_can_really_be_done(visitor, group, ada, boss, name, advice):
    page = visitor.post(group.get_absolute_url(), {"name": name})
    assert advice in text(page, "#id_name_error")
    assert bool(select(page, "#by-code")) == (name != "Boss")
