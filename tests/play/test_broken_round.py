"""A stored round that cannot be replayed affects its own table only, until an admin voids it."""

import logging

import pytest
from django.core.management import call_command
from django.urls import reverse

from tables.models import Round
from tests.clock import wait
from tests.conftest import client_of
from tests.helpers import balance, delete_player, new_player, open_round, play_round
from tests.play.shared_table import deal, gather

DAMAGE = [{"moves": "fly"}, {"moves": "stand stand stand"}, {"format_version": 99}, {"marks": []}]


@pytest.fixture(params=DAMAGE, ids=str)
def broken(request, games):
    table, players = gather(listed=True)
    round_ = deal(table, players).round
    Round.objects.filter(pk=round_.pk).update(**request.param)
    wait(60)
    return round_, players[0]


def void(client, round_):
    client.get(reverse("admin:index"))
    return client.post(reverse("admin:void_round", args=[round_.pk]))


def test_the_lobby_stays_open_and_the_log_names_the_round(broken, visitor, caplog):
    with caplog.at_level(logging.ERROR):
        assert visitor.get("/friends/").status_code == 200
    assert str(broken[0].pk) in caplog.text


def test_any_other_fault_at_one_table_leaves_the_lobby_open(games, visitor, monkeypatch):
    deal(*gather(listed=True))
    wait(60)
    monkeypatch.setattr("tables.play.services.advance.stand_for_player", lambda state: 1 / 0)
    assert visitor.get("/friends/").status_code == 200


def test_its_players_play_on_elsewhere(broken):
    _round, ada = broken
    assert client_of(ada).get("/play/classic/", follow=True).status_code == 200


def test_its_table_says_what_is_wrong(broken):
    round_, ada = broken
    assert client_of(ada).get(round_.table.get_absolute_url()).status_code == 409


def test_voiding_returns_the_stakes_once_and_frees_the_table(broken, staff):
    round_, ada = broken
    assert str(round_.pk) in staff.get(reverse("admin:broken_rounds")).text
    void(staff, round_)
    void(staff, round_)
    assert balance(ada) == 100_00
    assert client_of(ada).get(round_.table.get_absolute_url()).status_code == 200
    call_command("audit", verbosity=0)


def test_its_player_can_be_deleted(broken, staff):
    round_, ada = broken
    delete_player(ada)
    void(staff, round_)
    assert balance(ada) == 0


def test_staff_who_cannot_move_money_cannot_void(broken):
    assert void(client_of(new_player("Clerk", is_staff=True)), broken[0]).status_code == 403


def test_a_sound_round_cannot_be_voided(player, staff):
    round_ = play_round(player, moves="")
    void(staff, round_)
    assert open_round(round_.table) == round_


def test_a_broken_round_that_is_paid_does_not_block_the_next(player, owner):
    round_ = play_round(player)
    Round.objects.filter(pk=round_.pk).update(moves="fly")
    assert owner.get(round_.table.get_absolute_url()).status_code == 200
