from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command

from tables.management.commands import prune as command
from tables.matches.services import entries, lifecycle
from tables.models import Player, Progress
from tests.books import assert_books_balance, dump
from tests.clock import wait
from tests.helpers import new_player, password_link, play_round
from tests.matches.helpers import open_match
from tests.trainer.test_guests import train
from tests.trainer.test_progress import answer
from tests.web_client import Browser

HOUR = 60 * 60
DAY = 24 * HOUR


@pytest.fixture(autouse=True)
def _the_test_database_is_the_site(monkeypatch):
    monkeypatch.setattr(command, "require_data", lambda: None)


def prune(*arguments):
    said = StringIO()
    call_command("prune", *arguments, stdout=said)
    return said.getvalue()


def is_pruned(player):
    prune("--idle-days=30", "--yes")
    return Player.objects.get(pk=player.pk).deleted_at is not None


def test_an_idle_players_name_is_freed_and_the_books_balance(owner, player):
    play_round(player)
    wait(32 * DAY)
    assert is_pruned(player)
    assert new_player("Jürgen") != player
    assert_books_balance()


@pytest.mark.parametrize("typed", ["", "no"])
def test_it_only_says_what_it_would_do_unless_confirmed(owner, monkeypatch, typed):
    wait(400 * DAY)
    before = dump()
    monkeypatch.setattr("sys.stdin", StringIO(typed))
    said = prune("--idle-days=30")
    assert "Jürgen" in said
    assert "sessions to remove: 1" in said
    assert dump() == before


def test_without_a_time_only_expired_sessions_go(owner, stranger, player):
    wait(200 * DAY)
    stranger.get("/")
    wait(200 * DAY)
    prune("--yes")
    assert Session.objects.get().pk == stranger.session.session_key
    assert Player.objects.get(pk=player.pk).deleted_at is None


@pytest.mark.parametrize("fields", [{"password": "a long passphrase"}, {"is_staff": True}])
def test_staff_and_players_with_a_password_stay(games, fields):
    player = new_player("Zoë", **fields)
    wait(32 * DAY)
    assert not is_pruned(player)


def test_a_guest_goes_90_days_after_its_last_answer(visitor):
    train(visitor)
    returning = Browser()
    answer(returning, "hit")
    wait(89 * DAY)
    answer(returning, "hit")
    assert "Nothing to do" in prune("--idle-days=30", "--yes")
    wait(2 * DAY)
    assert "Guests removed: 1." in prune("--yes")
    assert Progress.objects.get(player=Player.guests.get()).practised == 2


def test_a_new_player_stays(player):
    assert not is_pruned(player)


def test_a_player_who_left_in_mid_hand_is_pruned_too(player):
    play_round(player, moves="")
    wait(32 * DAY)
    assert is_pruned(player)
    assert not player.bets.in_play().exists()
    assert_books_balance()


def test_a_visit_counts_though_it_did_not_renew_the_session(owner, player):
    owner.get("/")
    wait(23 * HOUR)
    owner.get("/")
    wait(30 * DAY - HOUR)
    assert not is_pruned(player)


def test_a_link_keeps_a_player_until_it_expires(player, boss):
    wait(32 * DAY)
    password_link(player, boss)
    assert not is_pruned(player)
    wait(DAY + 1)
    assert is_pruned(player)


@pytest.mark.parametrize("sign_of_life", ["visit", "bet", "login"])
def test_a_player_who_returns_during_the_question_stays(owner, player, monkeypatch, sign_of_life):
    def answer(question):
        if sign_of_life == "visit":
            owner.get("/")
        elif sign_of_life == "bet":
            play_round(player)
        else:
            owner.force_login(player, "django.contrib.auth.backends.AllowAllUsersModelBackend")
            owner.logout()
        wait(HOUR)
        return " Yes"

    wait(32 * DAY)
    monkeypatch.setattr("builtins.input", answer)
    assert "left alone: 1" in prune("--idle-days=30")
    assert Player.objects.get(pk=player.pk).deleted_at is None


def test_another_secret_is_refused_since_it_hides_the_visits(owner, settings):
    settings.SECRET_KEY = "another secret"
    with pytest.raises(CommandError, match="another secret"):
        prune("--idle-days=30", "--yes")


@pytest.mark.parametrize("days", ["0", "-1", "9" * 20])
def test_a_senseless_time_is_refused(days):
    with pytest.raises(CommandError, match="from 1 to"):
        prune(f"--idle-days={days}", "--yes")


def test_whoever_hosts_or_has_entered_a_recent_match_stays(player):
    match, (host,) = open_match(names="Ada", host_plays=False)
    entries.join(match.pk, player)
    wait(32 * DAY)  # It could be started for a week.
    assert not is_pruned(host)
    assert not is_pruned(player)
    wait(7 * DAY)
    assert is_pruned(host)
    assert is_pruned(player)


def test_a_match_that_ended_long_ago_keeps_nobody(games):
    match, (host, guest) = open_match()
    lifecycle.end(match.pk, host)
    wait(32 * DAY)
    assert is_pruned(guest)


def test_idle_players_are_listed_by_name(db):
    for name in ("Zoe", "Ärne"):
        new_player(name)
    wait(32 * DAY)
    said = prune("--idle-days=30", "--yes")
    assert said.index("Ärne") < said.index("Zoe")
