"""python -m benchmarks.fill ROUNDS NAME OWN: copy the rounds played so far, until there are ROUNDS.

OWN go to NAME, who becomes an admin; the rest to new players. They take turns in sittings,
over a year, so that a player's rows lie scattered as they would in life. The copies keep the
balances of their originals: they are for timing, and would not pass an audit.
"""

import random
import sys
import time
from collections import Counter
from itertools import cycle

import django

django.setup()

from django.core.management.color import no_style  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.db.models import DateTimeField, Max  # noqa: E402

from tables.core.sign_ups import create_player  # noqa: E402
from tables.models import Account, Bet, Mistake, Player, Round, Table, Transfer  # noqa: E402
from tables.play.services.sittings import table_alone  # noqa: E402

SITTING = 20  # Rounds.
ROUNDS_EACH = 1000
YEAR = 365 * 24 * 60 * 60
SQLITE = connection.vendor == "sqlite"
NEW_UUID = "lower(hex(randomblob(16)))" if SQLITE else "gen_random_uuid()"
UUID = "text" if SQLITE else "uuid"
MOMENT = "datetime({}, 'unixepoch')" if SQLITE else "to_timestamp({})"


def fill(cursor, rounds, name, own):
    regular = Table.objects.get(host__name=name)
    Player.objects.filter(name=name).update(is_staff=True, is_superuser=True)
    originals = {}
    for bet in Bet.objects.finished().select_related("game").order_by("pk"):
        originals.setdefault(bet.game, []).append(bet.pk)
    rest = rounds - own - sum(map(len, originals.values()))
    shares = {regular: own}
    for first, game in zip(range(0, rest, ROUNDS_EACH), cycle(originals)):
        table = table_alone(create_player(f"Copy {first}"), game)
        shares[table] = min(ROUNDS_EACH, rest - first)
    for table, share in shares.items():
        table.rounds.update(number=share + 1)  # The open round stays the newest.

    plan(cursor, shares, originals)
    own_bet = "source.bet_id = plan.original"
    copy(cursor, Round, "source.id = plan.original_round", id="plan.round_id")
    copy(cursor, Bet, "source.id = plan.original", id="plan.bet_id")
    copy(cursor, Transfer, own_bet)
    copy(cursor, Mistake, own_bet)

    for statement in connection.ops.sequence_reset_sql(no_style(), [Bet]):
        cursor.execute(statement)
    if not SQLITE:
        cursor.execute("ANALYZE")
    for table in shares:
        totals = Bet.objects.filter(player=table.host_id).totals()
        Account.objects.filter(player=table.host_id).update(**totals)
    assert Bet.objects.finished().count() == rounds


def plan(cursor, shares, originals):
    """Make the table `plan`: a row for each copy, with its original and what differs from it."""
    runs = {}  # By game, the numbers of its runs of original bets, each as long as a sitting.
    cursor.execute("CREATE TEMP TABLE runs (run int, place int, original bigint)")
    for game, bets in originals.items():
        runs[game.pk] = bets[: len(bets) - len(bets) % SITTING : SITTING]
        cursor.executemany(
            "INSERT INTO runs VALUES (%s, %s, %s)",
            [(bets[n - n % SITTING], n % SITTING, bet) for n, bet in enumerate(bets)],
        )

    chance, played, sittings = random.Random(0), Counter(), []
    turns = [table for table, share in shares.items() for _ in range(0, share, SITTING)]
    chance.shuffle(turns)
    bet_id, start = Bet.objects.aggregate(last=Max("pk"))["last"] + 1, int(time.time()) - YEAR
    for turn, table in enumerate(turns):
        length = min(SITTING, shares[table] - played[table])
        run, second = chance.choice(runs[table.game_id]), start + YEAR * turn // len(turns)
        number = played[table] + 1
        sittings.append((run, length, bet_id, table.host_id, table.pk.hex, number, second))
        played[table] += length
        bet_id += length
    cursor.execute(
        "CREATE TEMP TABLE sittings (run int, length int, bet_id bigint, player_id bigint, "
        f"table_id {UUID}, number int, second bigint)"
    )
    cursor.executemany("INSERT INTO sittings VALUES (%s, %s, %s, %s, %s, %s, %s)", sittings)
    cursor.execute(
        f"""CREATE TEMP TABLE plan AS
        SELECT original, bet.round_id AS original_round, {NEW_UUID} AS round_id,
            s.bet_id + place AS bet_id, s.player_id,
            (SELECT id FROM {Account._meta.db_table} WHERE player_id = s.player_id) AS account_id,
            s.table_id,
            s.number + place AS number, {MOMENT.format("s.second + 10 * place")} AS moment
        FROM sittings s JOIN runs ON runs.run = s.run AND place < s.length
            JOIN {Bet._meta.db_table} bet ON bet.id = original
        ORDER BY s.bet_id + place"""
    )


def copy(cursor, model, match, **given):
    """A column comes from `given`, or from `plan` if that has its name, or from the original."""
    cursor.execute("SELECT * FROM plan LIMIT 0")
    planned, values = {column[0] for column in cursor.description}, {}
    for field in model._meta.concrete_fields:
        source = f'source."{field.column}"'
        if field.column in planned:
            values[field.column] = f"plan.{field.column}"
        elif isinstance(field, DateTimeField):
            values[field.column] = f"CASE WHEN {source} IS NOT NULL THEN plan.moment END"
        elif not (field.primary_key or field.generated):
            values[field.column] = source
    values |= given
    columns, table = ", ".join(f'"{column}"' for column in values), model._meta.db_table
    # Read from a snapshot of the few originals, or each look-up would search the growing table.
    cursor.execute(f"CREATE TEMP TABLE source AS SELECT * FROM {table}")
    cursor.execute(
        f"INSERT INTO {table} ({columns}) SELECT {', '.join(values.values())} "
        f"FROM plan JOIN source ON {match} ORDER BY plan.bet_id, source.id"
    )
    cursor.execute("DROP TABLE source")


def main(rounds, name, own):
    with connection.cursor() as cursor:
        # Only this connection is in a hurry. The server's keep all their checks.
        if SQLITE:
            for pragma in ("foreign_keys=OFF", "cache_size=-500000", "secure_delete=OFF"):
                cursor.execute(f"PRAGMA {pragma}")
        else:
            cursor.execute("SET session_replication_role = replica; SET work_mem = '256MB'")
        with transaction.atomic():
            fill(cursor, int(rounds), name, int(own))
        # Autovacuum would have done this by now. Nothing ever analyses an SQLite file.
        after = ["PRAGMA wal_checkpoint(TRUNCATE)"] if SQLITE else ["VACUUM ANALYZE", "CHECKPOINT"]
        for statement in after:
            cursor.execute(statement)


if __name__ == "__main__":
    main(*sys.argv[1:])
