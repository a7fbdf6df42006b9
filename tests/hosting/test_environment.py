import os
import subprocess
import sys
from pathlib import Path

import pytest

from blackjack_site.environment import BadSetting, warn_of_unknown_names


def manage(tmp_path, *arguments, **variables):
    ours = ("BLACKJACK_", "DJANGO_", "DATABASE_")
    others = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return subprocess.run(
        [sys.executable, Path(__file__).parents[2] / "manage.py", *arguments],
        env=others | {"BLACKJACK_DATA_DIR": str(tmp_path / "data"), **variables},
        capture_output=True,
        text=True,
        timeout=120,
    )


def test_an_https_url_alone_passes_the_deployment_check(tmp_path):
    arguments = ["check", "--deploy", "--fail-level=WARNING"]
    result = manage(tmp_path, *arguments, BLACKJACK_URL="https://cards.example.org")
    assert (result.returncode, result.stderr) == (0, "")


def test_a_bad_setting_stops_the_start_with_one_line(tmp_path):
    result = manage(tmp_path, "serve", BLACKJACK_SIGN_UP="maybe")
    assert result.returncode == 1
    assert result.stderr == "BLACKJACK_SIGN_UP must be open or closed, not 'maybe'.\n"
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BLACKJACK_URL", "cards.example.org"),
        ("BLACKJACK_URL", "https://"),
        ("BLACKJACK_URL", "https://*.example.org"),
        ("BLACKJACK_URL", "https://a.example.org,https://b.example.org"),
        ("BLACKJACK_URL", "https://example.org:99999"),
        ("BLACKJACK_URL", "https://example.org/cards/../"),
        ("BLACKJACK_URL", "https://example.org//cards"),
        ("BLACKJACK_URL", "https://example.org/cards/?a=b"),
        ("BLACKJACK_USER_HEADER", "Remote-User"),  # With no trusted proxy.
        ("BLACKJACK_TRUSTED_PROXIES", "127.0.0.1, localhost"),
        ("BLACKJACK_TRUSTED_PROXIES", "0.0.0.0/0"),
        ("BLACKJACK_TRUSTED_PROXY", "127.0.0.1"),
        ("BLACKJACK_METRICS_TOKEN", "Bearer hunter2"),
        ("BLACKJACK_METRICS_TOKEN", "off"),
        ("BLACKJACK_URL", "https://me:hunter2@example.org"),
        ("BLACKJACK_DEBUG", "perhaps"),
        ("BLACKJACK_SECRET_KEY", "hunter2"),
        ("BLACKJACK_SIGNUP", "closed"),
        ("BLACKJACK_DATABASE_URL", "postgresql:///blackjack"),
        ("BLACKJACK_DATA_DIR", "~nobody-of-that-name/data"),
        ("BLACKJACK_INVITE_CODE", "hunter2"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/cards"),
        ("DATABASE_URL", "hunter2"),
        ("DATABASE_URL", "postgres://me:hunter2@localhost"),
        ("DATABASE_URL", "postgres://me:hunter2@localhost:port/cards"),
        ("DATABASE_URL", "postgres://me:a@hunter2@localhost/cards"),
        ("DATABASE_URL", "postgres://me:hunter2/a@localhost/cards"),
        ("DATABASE_URL", "postgres://me:hunter2%zz@localhost/cards"),
        ("DATABASE_URL", "postgres://me:hunter2@localhost/cards?colour=red"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_quoted(read_settings, name, value):
    with pytest.raises(BadSetting, match=f"^{name} ") as refusal:
        read_settings(**{name: value})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("name", ["Remote_User", "X-Forwarded-For"])
def test_a_header_that_cannot_name_a_player_is_refused(read_settings, name):
    with pytest.raises(BadSetting, match=f"^BLACKJACK_USER_HEADER .*{name}"):
        read_settings(BLACKJACK_USER_HEADER=name, BLACKJACK_TRUSTED_PROXIES="::1")


def test_variables_that_kubernetes_adds_are_left_alone(read_settings):
    assert read_settings(BLACKJACK_PORT="1", BLACKJACK_SERVICE_HOST="x")["SIGN_UP_OPEN"]


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("HTTPS://Cards.Example.org:443/", "https://cards.example.org"),
        ("https://bücher.example:8443", "https://xn--bcher-kva.example:8443"),
        ("https://example.org/club/cards/", "https://example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_url_is_spelled_as_a_browser_would(read_settings, url, origin):
    assert read_settings(BLACKJACK_URL=url)["CSRF_TRUSTED_ORIGINS"] == [origin]


def test_the_database_url_keeps_its_options(read_settings):
    url = "postgres://me:p%40ss@localhost:5433/cards?sslmode=require&connect_timeout=9"
    database = read_settings(DATABASE_URL=url)["DATABASES"]["default"]
    assert [database[key] for key in ("NAME", "PASSWORD", "PORT")] == ["cards", "p@ss", "5433"]
    assert [database["OPTIONS"][key] for key in ("sslmode", "connect_timeout")] == ["require", "9"]


def test_a_missing_driver_names_the_extra(read_settings, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg_pool", None)
    with pytest.raises(BadSetting, match="postgres extra"):
        read_settings(DATABASE_URL="postgres://localhost/cards")


def test_the_host_may_bring_a_secret(read_settings):
    assert read_settings(BLACKJACK_SECRET_KEY="abcde" * 10)["SECRET_KEY"] == "abcde" * 10


@pytest.mark.parametrize(
    ("value", "code"), [('"7b"', "7b"), (" '7b'\r", "7b"), ('""', ""), ("'tis", "'tis")]
)
def test_quotes_around_a_value_are_dropped(read_settings, value, code):
    assert read_settings(BLACKJACK_INVITATION_CODE=value)["INVITATION_CODE"] == code


def test_the_secret_keeps_its_quotes(read_settings):
    secret = f'"{"abcde" * 10}"'
    assert read_settings(BLACKJACK_SECRET_KEY=secret)["SECRET_KEY"] == secret


def test_an_unknown_variable_gets_one_warning(monkeypatch, capsys):
    monkeypatch.setattr(os, "environ", {"BLACKJACK_PORT": "1", "BLACKJACK_DEBUG": "0", "TZ": "UTC"})
    warn_of_unknown_names()
    (warning,) = capsys.readouterr().err.splitlines()
    assert warning.startswith("Warning: BLACKJACK_PORT is not a setting")
