"""Replacing all data with a backup's, in one transaction.

The tables are built as they were when the backup was made, filled, and then migrated on like any
other database. That is why an old backup needs no code of its own.
"""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from typing import Any, BinaryIO, NamedTuple

from django.apps import apps
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import DEFAULT_DB_ALIAS, DataError, IntegrityError, connection, transaction
from django.db.models import Model

from blackjack_site.data import new_private_file
from tables.core.database import on_postgresql
from tables.matches.services import lifecycle
from tables.models import Match, Player, Secret
from tables.models.players import Computer
from tables.play.services.voiding import void_open_rounds

from . import UpkeepError, archive, schema
from .backup import SECRET_MODEL
from .progress import ProgressBar

MISFIT = "The backup's tables do not fit the migrations that it names"


class Restored(NamedTuple):
    bets_returned: int
    matches_ended: int
    matches_playing: int


def holds_data() -> bool:
    """A site that was started but never joined has nothing to lose."""
    tables = _our_tables()
    # An older database lacks the columns that `Player.objects` filters on, so the name must tell.
    people = Player._base_manager.exclude(name__regex=rf"^#({'|'.join(Computer)})-")
    return people.exists() if Player._meta.db_table in tables else bool(tables)


def restore(file: BinaryIO, progress: ProgressBar) -> Restored:
    entries = archive.read(file)
    header = next(entries)
    with ExitStack() as stack:
        if not on_postgresql():  # Written now, and put in place once the database has committed.
            path = settings.DATA_DIR / "secret_key"
            stack.enter_context(new_private_file(path, replace=True)).write_text(header["secret"])
        # SQLite changes tables inside a transaction only if this was set before it began.
        stack.enter_context(connection.constraint_checks_disabled())
        stack.enter_context(transaction.atomic())
        _rebuild(migrations_of(header), entries, progress)
        if on_postgresql():
            Secret.objects.update_or_create(pk=1, defaults={"value": header["secret"]})
        return call_off_shown_seeds()


def call_off_shown_seeds() -> Restored:
    """Any seed that was secret at the backup may have been shown since.

    A duplicate match has one for all its rounds. At one table, the next round gets a new one.
    """
    duplicates = Match.objects.hiding_play().count()
    returned = void_open_rounds()  # First, or the end of a match would play its open hands.
    lifecycle.end_now(Match.objects.hiding_play())
    return Restored(returned, duplicates, Match.objects.in_time().count())


def migrations_of(header: dict[str, Any]) -> set[schema.Key]:
    return {(app, name) for app, name in header["migrations"]}


def check_migrations(header: dict[str, Any]) -> None:
    migrations = migrations_of(header)
    schema.refuse_newer(migrations, "The backup")
    if missing := schema.missing_from(migrations):
        raise UpkeepError(
            f"The backup is damaged: it lacks the migration {'.'.join(min(missing))}."
        )


def _rebuild(migrations: set[schema.Key], entries: Iterator[Any], progress: ProgressBar) -> None:
    for table in _our_tables():
        _execute(f"DROP TABLE {_quote(table)}{' CASCADE' if on_postgresql() else ''}")
    models = schema.create_tables(migrations)
    models.pop(SECRET_MODEL, None)
    try:
        _load(dict(models), entries, progress)
        connection.check_constraints()
    except (DataError, IntegrityError, ValidationError) as error:
        reason = str(error).partition("\n")[0].rstrip(".")
        raise UpkeepError(f"The database refuses a row of the backup: {reason}.") from error
    for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
        _execute(statement)
    if on_postgresql():  # Or it would plan the next queries as if the tables were empty.
        _execute(f"ANALYZE {', '.join(map(_quote, _our_tables()))}")
    schema.migrate()
    ContentType.objects.clear_cache()
    emit_post_migrate_signal(0, False, DEFAULT_DB_ALIAS)  # The permissions of newer models.


def _load(empty: dict[str, type[Model]], entries: Iterator[Any], progress: ProgressBar) -> None:
    for table in entries:
        label, count = table["model"], table["rows"]
        model = empty.pop(label, None)
        if model is None or sorted(table["columns"]) != sorted(schema.stored_fields(model)):
            raise UpkeepError(f"{MISFIT}: {label} differs.")
        rows = progress.over(islice(entries, count), f"Restoring {label}", count)
        try:
            _insert(model, table["columns"], rows)
        except (TypeError, ValueError, OverflowError, RecursionError) as error:
            raise UpkeepError(f"The backup has a value of the wrong kind in {label}.") from error
    if empty:
        raise UpkeepError(f"{MISFIT}: {min(empty)} is missing.")


def _insert(model: type[Model], columns: list[str], rows: Iterator[list[Any]]) -> None:
    """In plain SQL, because `bulk_create` is slow and would give `auto_now` fields a new time."""
    fields = [schema.stored_fields(model)[name] for name in columns]
    target = f"{_quote(model._meta.db_table)} ({', '.join(_quote(f.column) for f in fields)})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        values = (
            [
                field.get_db_prep_save(field.to_python(value), cursor.db)
                for field, value in zip(fields, row, strict=True)
            ]
            for row in rows
        )
        if on_postgresql():
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in values:
                    copy.write_row(row)
        else:
            marks = ", ".join(["%s"] * len(fields))
            while batch := list(islice(values, 100)):
                cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", batch)


def _our_tables() -> list[str]:
    """By prefix, to include those that only another release has."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    return [name for name in connection.introspection.table_names() if name.startswith(prefixes)]


def _execute(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)


def _quote(name: str) -> str:
    return connection.ops.quote_name(name)
