from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth import authenticate
from django.core.management import CommandError, call_command
from django.utils import timezone

from tables.accounts.services.adding_players import add_player
from tables.accounts.services.renaming import rename
from tables.core.refusals import Code
from tables.matches.services import lifecycle
from tables.models import FormerName, Player
from tests.conftest import client_of
from tests.helpers import delete_player, new_player
from tests.markup import one, text
from tests.matches.helpers import open_match
from tests.web_client import fill, submit


def change(client, name):
    return submit(client.get("/account/name/"), "#rename", name=name)


def days_later(days):
    return time_machine.travel(timezone.now() + timedelta(days))


def test_a_new_name_is_tidied_and_logs_in(boss, staff, rf):
    assert text(change(staff, "  Chefin "), "[href$='/name/'] small") == "Chefin"
    assert authenticate(rf.get("/"), username="chefin", password="a long passphrase") == boss
    assert authenticate(rf.get("/"), username="Boss", password="a long passphrase") is None
    assert boss.former_names.get().name == "Boss"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("", "Type your new name"),
        ("x" * 31, "at most 30"),
        ("#7", "cannot contain"),
        ("bank", "who you play against"),
        ("IDA", "Another player has that name"),
        ("lda", "looks just like"),
    ],
)
def test_a_bad_name_is_explained_and_stays_typed(player, owner, name, words):
    new_player("Ida")
    page = change(owner, name)
    assert words in text(page, "main form")
    assert one(page, "[name=name]").get("value", "") == name
    assert Player.objects.get(pk=player.pk).name == "Jürgen"
    assert not FormerName.objects.exists()


def test_a_form_sent_again_changes_nothing(player, owner):
    first = fill(owner.get("/account/name/"), "#rename", name="Jo")
    assert [text(first.send(follow=True), "[href$='/name/'] small") for _ in range(2)] == [
        "Jo",
        "Jo",
    ]
    change(owner, "Joe")
    assert text(first.send(follow=True), "[href$='/name/'] small") == "Joe"
    change(owner, "Joe")
    assert player.former_names.count() == 2


@pytest.mark.parametrize("name", ["Ida", "IDA", "lda"])
def test_an_old_name_is_reserved_against_everyone_else(
    other, boss, visitor, refused, monkeypatch, name
):
    ida = new_player("Ida")
    rename(ida, "Ada", "first")
    assert "until recently" in text(submit(visitor.get("/daily/"), "#sign-up", name=name))
    with refused(Code.NAME_RESERVED):
        rename(other, name, "second")
    with refused(Code.NAME_RESERVED):
        add_player(name, author=boss, receipt_key="third")
    monkeypatch.setattr("tables.management.commands.createsuperuser.prepare_data", lambda: None)
    with pytest.raises(CommandError, match="until recently"):
        call_command("createsuperuser", name=name, interactive=False)
    assert text(change(client_of(ida), name), "[href$='/name/'] small") == name


def test_an_old_name_is_free_after_30_days(player, other, refused):
    rename(player, "Jo", "first")
    with days_later(29.9), refused(Code.NAME_RESERVED):
        rename(other, "Jürgen", "second")
    with days_later(30.1):
        rename(other, "Jürgen", "second")
    assert Player.objects.get(name="Jürgen") == other


def test_deleting_frees_and_erases_old_names(player):
    rename(player, "Jo", "first")
    delete_player(player)
    assert not FormerName.objects.exists()
    assert new_player("Jürgen") != player


def test_three_changes_in_30_days(player, owner, refused):
    for name in ("JÜRGEN", "B", "C"):
        rename(player, name, name)
    assert "3 times in 30 days" in text(owner.get("/account/name/"), "#obstacle")
    with refused(Code.TOO_MANY_NAME_CHANGES):
        rename(player, "D", "D")
    with days_later(30.1):
        rename(player, "D", "D")
    assert Player.objects.get(name="D") == player


def test_no_change_in_an_open_match(games, refused):
    match, (host, guest) = open_match()
    match.entries.filter(player=host).delete()
    for each in (host, guest):
        with refused(Code.NAME_FIXED_IN_MATCH):
            rename(each, "New", "key")
    lifecycle.end(match.pk, host)
    rename(guest, "New", "key")
    assert Player.objects.get(name="New") == guest
