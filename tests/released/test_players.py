"""Players, their history and their exports, after an upgrade and after a restore."""

import json
import uuid

import pytest
from django.core.management import call_command

from .make import PASSWORD
from .players import FACTS, MADE, TABLES, Returning


def test_a_password_still_logs_in(site):
    player = Returning(site)
    player.get("/login/")
    assert player.press("/login/", username="keeper", password=PASSWORD, htmx=False).status == 302
    assert player.get(player.get("/play/classic/").location).balance == 123_45


@pytest.mark.parametrize("model", ["player", "account", "transfer", "bet", "houserules"])
def test_the_admin_is_still_logged_in(site, model):
    assert Returning(site, "Boss").get(f"/admin/tables/{model}/").status == 200


def test_a_deleted_player_stays_logged_out(site):
    assert Returning(site, "Gone").get("/account/").location == "/login/?next=/account/"


def test_a_player_who_ran_dry_starts_a_new_game(site):
    player, path = Returning(site, "Broke"), TABLES["game over"]["path"]
    assert player.get(path).state == "game-over"
    assert player.press(path + "new-game/", key=uuid.UUID(int=1)).balance == 100_00


def test_the_coach_can_be_set(site):
    player, path = Returning(site, "Club"), TABLES["house game"]["path"]
    assert player.press(path + "coach/", coach="always").status == 200
    assert player.get(path).first("[name=coach][checked]")["value"] == "always"


def assert_kept(released, today):
    """Today's record may have more fields, but none that differs."""
    if isinstance(released, dict):
        for key, value in released.items():
            assert_kept(value, today[key])
    elif isinstance(released, list):
        for pair in zip(released, today, strict=True):
            assert_kept(*pair)
    else:
        assert today == released


def test_the_history_is_exported_as_before(site):
    today = json.loads(Returning(site, "Jürgen").get("/history.json").body)
    assert_kept(json.loads((MADE / "history.json").read_bytes()), today)


@pytest.mark.parametrize("path", ["/", "/history/", "/history.csv", "/statement/", "/account/"])
def test_the_pages_of_a_player_with_a_past_open(site, path):
    assert Returning(site, "Jürgen").get(path).status == 200


def test_a_share_link_shows_the_same_cards(site):
    shared = FACTS["shared_round"]
    rounds = json.loads((MADE / "history.json").read_bytes())["rounds"]
    [record] = [each for each in rounds if each["id"] == shared["id"]]
    page = Returning(site).get(f"/shared/{shared['token']}/")
    assert set(page.cards) == {*record["dealer"], *record["seats"][0]["hands"][0]}


@pytest.mark.parametrize(
    ("file", "verdict"),
    [("history.json", "3 rounds verified"), ("history-non-ascii.json", "1 round verified")],
)
def test_a_released_export_verifies(capsys, file, verdict):
    call_command("verify", MADE / file)
    assert capsys.readouterr().out.startswith(verdict)
