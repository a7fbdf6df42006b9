import gc
import hashlib
import os
import pickle
import secrets
import shutil
from contextlib import contextmanager, nullcontext, suppress
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db import connection
from django.utils import timezone, translation
from hypothesis import settings as hypothesis_settings

from tables.coach import indices, strategy
from tables.core import outages
from tables.core.refusals import Code, Refused, explain
from tables.models import HouseRules
from tables.play.services import advance
from tests import clock, decks
from tests.books import dump
from tests.helpers import new_admin, new_player, put_presets_back
from tests.upkeep.sites import Site
from tests.web_client import Browser

pytest_plugins = ["tests.browser.fixtures", "tests.large_stack", "tests.once_a_run"]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_configure():
    """Draws CI's seed for test_state_machine.py. The workers start later, and inherit it."""
    if os.environ.get("CI") and not os.environ.get("STATE_MACHINE_SEED"):
        os.environ["STATE_MACHINE_SEED"] = str(secrets.randbits(32))


def pytest_sessionstart():
    """On Linux, stops a waking process from interrupting a running one, as Chromium's often do."""
    with suppress(AttributeError, OSError):
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def pytest_report_header():
    seed = os.environ.get("STATE_MACHINE_SEED")
    return [f"STATE_MACHINE_SEED={seed}"] if seed else []


def pytest_collection_finish():
    """Spares the garbage collector from walking through every imported module again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True, scope="session")
def _count_figures_once_a_run(once_a_run):
    """Shares each shoe's indices between the workers. They take seconds to find."""

    def count_figures(rules):
        def save(file):
            file.write_bytes(pickle.dumps(indices.count_figures(rules)))

        name = hashlib.sha256(repr(rules).encode()).hexdigest()
        return pickle.loads(once_a_run(name, save).read_bytes())

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(strategy, "count_figures", count_figures)
        yield


@pytest.fixture(autouse=True)
def _no_analyses_counted():
    cache.clear()


@pytest.fixture(autouse=True)
def _english_and_utc():
    yield
    translation.deactivate()
    timezone.deactivate()


@pytest.fixture(autouse=True)
def _real_time_again(monkeypatch):
    # No outage in an earlier test gives this one's turns more time.
    monkeypatch.setattr(outages, "reachable_since", timezone.now() - timedelta(days=1))
    yield
    clock.reset()


@pytest.fixture(autouse=True)
def _stacked_decks(request):
    with nullcontext() if "real_shuffle" in request.fixturenames else decks.stacking():
        yield


@pytest.fixture
def real_shuffle():
    """Makes `rig` search for a seed: for rounds that a browser or another process replays."""


@pytest.fixture
def client():
    """In place of pytest-django's, which has CSRF checks off."""
    return Browser()


@pytest.fixture
def games(db):
    """The presets by slug."""
    put_presets_back()
    return {game.slug: game for game in HouseRules.objects.all()}


@pytest.fixture(scope="session")
def migrated_folder(once_a_run):
    """An empty site on SQLite, to copy: that is much quicker than migrating another."""
    return once_a_run("migrated", lambda folder: Site(folder).run("migrate"))


@pytest.fixture(scope="session")
def django_db_keepdb(request, django_db_modify_db_settings):
    """On SQLite, gives pytest-django a copy of the migrated database to keep."""
    if connection.vendor != "sqlite":
        return False
    migrated = request.getfixturevalue("migrated_folder") / "blackjack.sqlite3"
    shutil.copy(migrated, connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture
def player(games):
    return new_player("Jürgen")


@pytest.fixture
def other(games):
    return new_player("李明")


@pytest.fixture
def boss(games):
    return new_admin("Boss", "a long passphrase")


def client_of(player):
    client = Browser()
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
    return Browser()


@pytest.fixture
def staff(boss):
    return client_of(boss)


@pytest.fixture
def refused(db):
    """Like `pytest.raises`, and no row may have changed. Give a code, or words of the message."""

    @contextmanager
    def check(reason=None, error=Refused):
        before = dump()
        with pytest.raises(error) as raised:
            yield
        if isinstance(reason, Code):
            assert raised.value.code is reason
        elif reason:
            assert reason in explain(raised.value)
        assert dump() == before

    return check


@pytest.fixture
def overtake(monkeypatch):
    """Run something between a service's read and its write, once."""

    def arrange(rival):
        to_next_decision = advance.to_next_decision

        def late(*args):
            monkeypatch.setattr(advance, "to_next_decision", to_next_decision)
            rival()
            to_next_decision(*args)

        monkeypatch.setattr(advance, "to_next_decision", late)

    return arrange
