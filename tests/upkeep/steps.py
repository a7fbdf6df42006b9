"""What tests do inside a site's own process. Each returns something that JSON can carry."""

import json
import sys
import threading
from datetime import UTC, datetime
from functools import partial

from axes.models import AccessAttempt
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from tables.management.startup import prepare_data
from tables.models import Bet, HouseRules, Player, Round, Table
from tables.play.services.computers import players_for
from tables.upkeep.restore import holds_data
from tables.upkeep.snapshot import snapshot
from tests.bots.helpers import finished_and_open
from tests.helpers import balance, new_player, play_round
from tests.web_client import Browser

from .scene import add_matches, populate


def start():
    prepare_data()
    return str(settings.SECRET_KEY)


def stay():
    """Like a server that has had no request yet."""
    prepare_data()
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()
    print("started", flush=True)
    sys.stdin.read()


def fill():
    """Returns the session key of a player who has no password."""
    prepare_data()
    player = new_player("Jürgen")
    other = new_player("李明")
    populate(player, other)
    add_matches(player, other)
    AccessAttempt.objects.create(username="a\t\\N\n", ip_address="::1", failures_since_start=1)
    AccessAttempt.objects.update(attempt_time=datetime(2020, 1, 2, 3, 4, 5, 678901, UTC))
    client = Browser()
    client.force_login(player, "django.contrib.auth.backends.AllowAllUsersModelBackend")
    return client.session.session_key


def rows():
    as_text = partial(json.dumps, default=repr, sort_keys=True)  # PostgreSQL reorders JSON keys.
    found = {
        model._meta.label: sorted(map(as_text, model._base_manager.values_list()))
        for model in apps.get_models(include_auto_created=True)
    }
    return found | {"tables.Secret": [str(settings.SECRET_KEY)]}


def tables():
    """Every table's columns, constraints and indexes. The names that Django makes up may vary."""
    found, read = {}, connection.introspection
    with connection.cursor() as cursor:
        for table in read.table_names():
            constraints = read.get_constraints(cursor, table).values()
            parts = [*read.get_table_description(cursor, table), *constraints]
            found[table] = sorted(map(repr, parts))
    return found


def come_back(session_key):
    """The player of `fill` looks at everything and plays on, and a new one joins."""
    client = Browser()
    client.cookies[settings.SESSION_COOKIE_NAME] = session_key
    player = Player.objects.get(name="Jürgen")
    own = Table.objects.filter(host=player, size=1, match=None)
    pages = ["/", "/history/", "/history.csv", "/history.json", "/statement/"]
    replies = {page: client.get(page) for page in pages + [t.get_absolute_url() for t in own]}
    texts = {page: reply.getvalue().decode() for page, reply in replies.items()}
    void = Round.objects.filter(state="void", bets__player=player, table__match=None)
    seen = {
        "statuses": sorted({reply.status_code for reply in replies.values()}),
        "void pages": sorted({client.get(r.get_absolute_url()).status_code for r in void}),
        "exported": len(json.loads(texts["/history.json"])["rounds"]),
        "refunds listed": texts["/statement/"].count("Stake returned"),
        "open tables": sum('data-state="betting"' in text for text in texts.values()),
        "in play": Bet.objects.in_play().count(),
        "balance": balance(player),
        "teller": Player.objects.get(name="李明").has_perm("tables.view_transfer"),
    }
    play_round(player, slug="casino")
    play_round(new_player("Newcomer"))
    return seen


def play_with_computers():
    prepare_data()
    finished_and_open(Player.objects.first() or new_player("Ada"))
    return {
        "computers": Player.computers.count(),
        "played out": Bet.objects.played_out().count(),
        "void": Bet.objects.filter(result="void").count(),
    }


def store_a_computer():
    """Returns whether the site then holds data."""
    prepare_data()
    players_for(["chart"])
    return holds_data()


def play_during_a_snapshot():
    player = Player.objects.get(name="Jürgen")
    with snapshot():
        before = balance(player)
        thread = threading.Thread(target=play_round, args=[player], daemon=True)
        thread.start()
        thread.join(60)
        during = balance(player)
    return [during - before, balance(player) - before]


def come_from_the_future():
    MigrationRecorder(connection).record_applied("tables", "9999_future")


def go_back_one_migration():
    call_command("migrate", "sessions", "zero", verbosity=0)


def game_names():
    return list(HouseRules.objects.values_list("name", flat=True))


def game_addresses():
    return list(HouseRules.objects.values_list("slug", flat=True))


def match_scores():
    entries = apps.get_model("tables", "Entry").objects
    scores = entries.values_list("player__name", "chips_place", "skill_place", "skill", "moves")
    return {name: score for name, *score in scores}
