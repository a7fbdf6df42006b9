"""Made the files in made/, with the code of release 0.1.0 (commit 8036fa8). Never change them.

It calls that release's internals, so it runs only in a checkout of it, with time-machine installed:

    PYTHONPATH=. python path/to/make.py FOLDER
"""

import gzip
import json
import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

PASSWORD = "a long passphrase"
CLIENT_SEED = "Glück 🍀 运气"
MADE_AT = datetime(2025, 6, 1, tzinfo=UTC)
# Logins and open turns last until then, so that the tests do not depend on today's date.
FAR_FUTURE = datetime(2200, 1, 1, tzinfo=UTC)


def fill():
    """Play on a new site, and return the facts that the tests need to go on from there."""
    from django.contrib.sessions.models import Session
    from django.core.management import call_command
    from tables.services import play, players, shared_tables, sharing

    from tables.engine import Deck
    from tables.models import HouseRules, Player, Round
    from tests.helpers import move, play_round, rig, set_balance, table_of

    call_command("migrate", verbosity=0)
    casino = HouseRules.objects.get(slug="casino")
    tables, browsers = {}, {}

    def join(name):
        browsers[name] = browser_after("/", {"name": name})
        return Player.objects.get(name=name)

    def open_round(table):
        return table.rounds.get(state__in=["betting", "playing"])

    def bet(table, player, client_seed=""):
        play.place_bet(table.pk, player, open_round(table).pk, 10_00, client_seed)

    def note(label, table, client_seed=""):
        round_ = open_round(table)
        deck = Deck.seeded(round_.server_seed, client_seed, table.game.decks)
        tables[label] = {
            "path": table.get_absolute_url(),
            "round": str(round_.pk),
            "step": round_.step,
            "revision": round_.revision,
            "seats": {seat.player.name: seat.pk for seat in table.seats.all()},
            "deck": [deck.deal_card().code for _ in range(8)],
        }

    def share_table(label, host, guest, *, guest_bets):
        table = shared_tables.open_table(host, casino.pk, 4, listed=True)
        shared_tables.sit_down(table.pk, guest)
        rig(table, "T T T T T 9", "\n")
        bet(table, host)
        if guest_bets:
            bet(table, guest)
        note(label, table, "\n")
        return table

    gone = join("Gone")
    play_round(gone)
    players.delete_player(gone)

    Player.objects.create_superuser("Boss", PASSWORD)
    browsers["Boss"] = browser_after("/login/", {"username": "Boss", "password": PASSWORD})
    keeper = Player.objects.create_user("Keeper")
    keeper.set_password(PASSWORD)
    keeper.save()
    set_balance(keeper, 123_45)

    veteran = join("Jürgen")
    won = play_round(veteran)
    sharing.share(won.bets.get())
    play_round(veteran, "T A T 6 T T", "insure split stand double", slug="casino")
    play_round(veteran, "T T", "stand", bet=500, slug="17-und-4")

    lucky = join("李明")
    rig(table := table_of(lucky), "T T T 9", CLIENT_SEED)
    bet(table, lucky, CLIENT_SEED)
    move(table, lucky, "stand")
    rig(table, "T T T 9", CLIENT_SEED)
    note("betting", table, CLIENT_SEED)

    note("mid-hand", play_round(join("Hand"), "T T 5 9 5", "").table)
    split = play_round(join("Split"), "T T T 9 T T", "split stand", slug="casino")
    note("mid-split", split.table)

    HouseRules.objects.create(name="Club night", slug="club", decks=2, min_bet=2_00)
    note("house game", play_round(join("Club"), moves="", slug="club").table)

    broke = join("Broke")
    set_balance(broke, 10_00)
    note("game over", play_round(broke, "T T 9 T").table)

    share_table("shared betting", join("Early"), join("Late"), guest_bets=False)
    share_table("shared playing", join("First"), join("Second"), guest_bets=True)
    overdue = share_table("overdue", join("Asleep"), join("Away"), guest_bets=True)
    hosted = shared_tables.open_table(join("Host"), casino.pk, 4)
    shared_tables.sit_down(hosted.pk, join("Guest"))
    note("hosted", hosted)
    join("Newcomer")

    Round.objects.exclude(deadline=None).exclude(table=overdue).update(deadline=FAR_FUTURE)
    exports = {name: browsers[name].get("/history.json").getvalue() for name in ("Jürgen", "李明")}
    Session.objects.update(expire_date=FAR_FUTURE)
    return exports, {
        "cookies": {
            name: {key: browser.cookies[key].value for key in ("sessionid", "csrftoken")}
            for name, browser in browsers.items()
        },
        "tables": tables,
        "shared_round": {"id": str(won.pk), "token": won.bets.get().share_token},
    }


def browser_after(path, form):
    from django.test import Client

    browser = Client(SERVER_NAME="127.0.0.1")
    browser.get(path)
    assert browser.post(path, form).status_code == 302
    return browser


def main(target, data):
    import django
    import time_machine
    from django.core.management import call_command

    os.environ.pop("DATABASE_URL", None)
    os.environ["BLACKJACK_DATA_DIR"] = str(data)
    os.environ["DJANGO_SETTINGS_MODULE"] = "blackjack_site.settings"
    django.setup()
    with time_machine.travel(MADE_AT, tick=False):
        exports, facts = fill()
        call_command("audit")
        call_command("backup", target / "site.backup", "--replace")
    (target / "history.json").write_bytes(exports["Jürgen"])
    (target / "history-non-ascii.json").write_bytes(exports["李明"])
    (target / "facts.json").write_text(json.dumps(facts, indent=2) + "\n")
    shutil.copy(data / "secret_key", target)
    with closing(sqlite3.connect(data / "blackjack.sqlite3")) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    stored = (data / "blackjack.sqlite3").read_bytes()
    (target / "blackjack.sqlite3.gz").write_bytes(gzip.compress(stored))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
