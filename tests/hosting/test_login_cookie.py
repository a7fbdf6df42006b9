import pytest
from django.contrib.sessions.models import Session

from blackjack_site.middleware.login_cookie import cookie_names
from tests.helpers import new_player
from tests.web_client import Browser, submit

UNKNOWN = "u" * 32
BACKEND = "django.contrib.auth.backends.AllowAllUsersModelBackend"


def join(browser, name):
    return submit(browser.get("/"), "form:has([name=name])", name=name)


def who(browser):
    return str(browser.get("/").wsgi_request.user)


def test_a_new_login_gets_the_installations_own_cookie(visitor):
    join(visitor, "Ida")
    assert set(visitor.cookies) - {"messages", "form_sent"} == {"csrftoken", cookie_names()[0]}


def test_the_name_follows_from_the_secret_alone(db, settings):
    settings.SECRET_KEY = "abcde" * 10
    assert cookie_names()[0] == "blackjack_53d804e23bd3"


def test_a_released_login_outlives_a_neighbour_that_takes_sessionid(owner):
    owner.get("/")
    owner.cookies["sessionid"] = UNKNOWN
    assert who(owner) == "Jürgen"


def test_a_login_that_was_renewed_today_is_carried_over_too(owner):
    owner.get("/")
    del owner.cookies[cookie_names()[0]]
    assert owner.get("/").cookies[cookie_names()[0]].value == owner.cookies["sessionid"].value


@pytest.mark.parametrize("own_name", [True, False])
def test_an_unknown_login_is_left_alone_from_joining_to_logging_out(visitor, own_name):
    name = cookie_names()[0] if own_name else "sessionid"
    visitor.cookies[name] = UNKNOWN
    join(visitor, "Ida")
    assert who(visitor) == "Ida"
    visitor.post("/logout/", {"sure": "1"})
    assert who(visitor) == "AnonymousUser"
    assert visitor.cookies[name].value == UNKNOWN


def test_a_login_survives_joining_on_the_wrong_data_with_the_same_secret(visitor):
    join(visitor, "Ida")
    right_data = Session.objects.get()
    Session.objects.all().delete()
    join(visitor, "Ida again")
    Session.objects.all().delete()
    right_data.save()
    assert who(visitor) == "Ida"


def test_a_released_login_survives_joining_under_the_wrong_secret(owner, settings):
    right_secret = settings.SECRET_KEY
    settings.SECRET_KEY = "abcde" * 10
    join(owner, "Ida")
    settings.SECRET_KEY = right_secret
    assert who(owner) == "Jürgen"


def test_logging_out_deletes_both_cookies_of_a_carried_login(owner):
    owner.get("/")
    cookies = owner.post("/logout/", {"sure": "1"}).cookies
    assert cookies["sessionid"]["max-age"] == 0
    assert cookies[cookie_names()[0]]["max-age"] == 0


def test_force_login_replaces_an_earlier_login(visitor, player):
    join(visitor, "Ida")
    visitor.force_login(player, BACKEND)
    assert who(visitor) == "Jürgen"


@pytest.mark.parametrize("own_name", [True, False])
def test_a_nul_in_the_cookie_is_no_login(visitor, own_name):
    name = cookie_names()[0] if own_name else "sessionid"
    assert visitor.get("/", headers={"Cookie": rf'{name}="abcdefgh\000"'}).status_code == 200


@pytest.mark.parametrize(("other", "left"), [("Ada", "AnonymousUser"), ("Bo", "Bo")])
def test_logging_out_ends_each_of_the_players_logins_in_this_browser(games, other, left):
    """A form sent twice can be answered with two logins, under two names."""
    players = {name: new_player(name) for name in {"Ada", other}}
    browser = Browser()
    for cookie, name in zip(cookie_names(), ["Ada", other], strict=False):
        device = Browser()
        device.force_login(players[name])
        browser.cookies[cookie] = device.cookies["sessionid"].value
    browser.post("/logout/", {"sure": "1"})
    assert who(browser) == left
