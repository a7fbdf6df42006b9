from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.utils import timezone, translation
from hypothesis import settings as hypothesis_settings

from tables.models import HouseRules, Player

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _english_and_utc():
    yield
    translation.deactivate()
    timezone.deactivate()


@pytest.fixture
def games(db):
    """The presets by slug. A transactional test flushes them, so they are put back."""
    if not HouseRules.objects.exists():
        migration = import_module("tables.migrations.0002_presets")
        migration.add_presets(apps, SimpleNamespace(connection=connection))
    return {game.slug: game for game in HouseRules.objects.all()}


@pytest.fixture
def player(games):
    return Player.objects.create_user("Jürgen")


@pytest.fixture
def other(games):
    return Player.objects.create_user("李明")


@pytest.fixture
def boss(games):
    return Player.objects.create_superuser("Boss", "a long passphrase")


def client_of(player):
    client = Client()
    client.force_login(player, "django.contrib.auth.backends.AllowAllUsersModelBackend")
    return client


@pytest.fixture
def owner(player):
    return client_of(player)


@pytest.fixture
def stranger(other):
    return client_of(other)


@pytest.fixture
def visitor(games):
    return Client()


@pytest.fixture
def staff(boss):
    return client_of(boss)
