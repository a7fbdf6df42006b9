"""The admin's lists sort names as people expect."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from tables.accounts.services import players, renaming
from tables.models import Player
from tests.helpers import new_player
from tests.markup import texts

pytestmark = pytest.mark.usefixtures("games")

NAMES = ["Ärne", "Bo 2", "bo 10", "Łucja", "Zoe"]


def by_name(staff, model="player"):
    page = staff.get(f"/admin/tables/{model}/", {"o": "0"})
    return [name for name in texts(page, "#result_list tbody th") if name in NAMES]


@pytest.mark.parametrize("model", ["player", "account"])
def test_new_and_changed_names_are_sorted(staff, model):
    for name in ["Zoe", "bo 10", "Łucja", "Bo 2"]:
        new_player(name)
    renaming.rename(new_player("Zora"), "Ärne", "key")
    assert by_name(staff, model) == NAMES


def test_the_migration_sorts_earlier_players(staff):
    for name in NAMES:
        new_player(name)
    Player.objects.update(name_order="")
    migration = import_module("tables.migrations.0032_fill_name_order")
    migration.fill(apps, SimpleNamespace(connection=connection))
    assert by_name(staff) == NAMES


def test_deletion_erases_the_sort_key(player):
    players.close_and_erase(player)
    assert Player.objects.get(pk=player.pk).name_order == ""
