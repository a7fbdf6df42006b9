import pytest

from tests.markup import one, text
from tests.web_client import Browser, submit

GERMAN = {"Accept-Language": "de"}


@pytest.mark.parametrize(
    ("method", "path", "status", "words"),
    [
        ("get", "/nowhere/", 404, "Hier ist nichts"),
        ("post_as_is", "/", 403, "Das Formular war veraltet"),
        ("get", f"/tables/{'0' * 8}-0000-0000-0000-{'0' * 12}/new-game/", 405, "Schaltflächen"),
    ],
)
def test_error_pages_are_translated(games, method, path, status, words):
    page = getattr(Browser(), method)(path, headers=GERMAN)
    assert page.status_code == status
    assert words in text(page)


def test_a_server_error_shows_a_way_on(games, monkeypatch):
    monkeypatch.setattr("tables.lobby.views.home.sign_up", lambda request: 1 / 0)
    page = Browser(raise_request_exception=False).get("/", headers=GERMAN)
    assert page.status_code == 500
    assert "Zu den Spielen" in text(page)


def test_the_switch_overrides_the_browsers_language(visitor):
    submit(visitor.get("/", headers=GERMAN), "[name=language][value=en]")
    assert one(visitor.get("/", headers=GERMAN), "html")["lang"] == "en"
