"""Who gets in, and that a class behind one address does."""

import pytest

from blackjack_site.middleware.login_cookie import cookie_names
from tables.core import sign_ups
from tables.models import Player, SignUp
from tests.clock import wait
from tests.markup import one, select, text
from tests.web_client import Browser

pytestmark = pytest.mark.usefixtures("games")


def sign_up(name, address="192.0.2.1", **fields):
    return Browser(REMOTE_ADDR=address).post("/", {"name": name, **fields})


def log_in(name, password, address="192.0.2.1"):
    return Browser(REMOTE_ADDR=address).post("/login/", {"username": name, "password": password})


def test_closed_sign_up_lets_only_members_in(configure, visitor, boss):
    configure(BLACKJACK_SIGN_UP="closed")
    assert not select(visitor.get("/"), "[name=name]")
    assert "Sign-up is closed" in text(sign_up("Ada"))
    assert Player.objects.get() == boss
    assert log_in("Boss", "a long passphrase").status_code == 302


def test_the_invitation_code_is_needed_and_never_shown(configure, visitor):
    configure(BLACKJACK_INVITATION_CODE="grüne sieben")
    page = visitor.get("/")
    assert select(page, "[name=code]")
    assert "sieben" not in page.text
    assert "Type the invitation code" in text(sign_up("Ada"))
    page = sign_up("Ada", code="rote acht")
    assert "not the invitation code" in text(page)
    assert one(page, "[name=name]")["value"] == "Ada"
    assert not Player.objects.exists()
    assert sign_up("Ada", code=" Grüne Sieben ").status_code == 302


def test_a_class_of_100_signs_up_and_logs_in_from_one_address_with_typos(configure, caplog):
    configure(BLACKJACK_INVITATION_CODE="7b")
    browser = Browser()
    for name in (f"Pupil {number}" for number in range(100)):
        assert browser.post("/", {"name": name, "code": "7v"}).status_code == 200
        assert browser.post("/", {"name": name, "code": "7b"}).status_code == 302
        del browser.cookies[cookie_names()[0]]
        pupil = Player.objects.get(name=name)
        pupil.set_password("right")
        pupil.save()
        for password, status in [("wrong", 200), ("right", 302)]:
            form = {"username": name, "password": password}
            assert browser.post("/login/", form).status_code == status
        del browser.cookies[cookie_names()[0]]
    assert "pupil" not in caplog.text.lower()


def test_ten_wrong_passwords_lock_only_that_name_at_that_address(boss, caplog):
    assert [log_in("BOSS", "wrong").status_code for _ in range(10)] == [200] * 9 + [429]
    assert log_in("Boss", "a long passphrase").status_code == 429
    assert log_in("Ada", "wrong").status_code == 200
    assert log_in("Boss", "a long passphrase", "192.0.2.2").status_code == 302
    assert "boss" not in caplog.text.lower()


@pytest.mark.parametrize(
    ("first", "same", "another"),
    [
        ("192.0.2.1", "::ffff:192.0.2.1", "::ffff:192.0.2.2"),
        ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"),
    ],
)
def test_the_limit_is_for_one_network_and_one_hour(monkeypatch, first, same, another):
    monkeypatch.setattr(sign_ups, "PER_HOUR", 1)
    assert sign_up("Ada", first).status_code == 302
    assert "too many sign-ups" in text(sign_up("Bo", same))
    assert sign_up("Cy", another).status_code == 302
    wait(3600)
    assert sign_up("Bo", same).status_code == 302
    assert same not in SignUp.objects.get().address  # The old rows are gone too.


def test_guessing_the_code_uses_up_the_limit(configure, monkeypatch):
    configure(BLACKJACK_INVITATION_CODE="7b")
    monkeypatch.setattr(sign_ups, "PER_HOUR", 1)
    sign_up("Ada", code="7a")
    assert "too many sign-ups" in text(sign_up("Ada", code="7b"))
