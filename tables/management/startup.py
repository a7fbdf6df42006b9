"""What a command needs before it can use the database."""

import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.management import CommandError, call_command
from django.db import Error, connection

from blackjack_site.data import make_private_folder, new_private_file, secret_in_folder, secret_key
from tables.core.database import on_postgresql
from tables.upkeep import UpkeepError, locks, schema


def data_location() -> str:
    """Where the data is kept, in words that are safe to print."""
    if not on_postgresql():
        return str(settings.DATA_DIR)
    database = connection.settings_dict
    port = f":{database['PORT']}" if database["PORT"] else ""
    return f"PostgreSQL database {database['NAME']} at {database['HOST'] or 'localhost'}{port}"


@contextmanager
def plain_errors(returncode: int = 1) -> Iterator[None]:
    """Trouble with the data ends the command with one line."""
    try:
        yield
    except UpkeepError as error:
        raise CommandError(str(error), returncode=returncode) from error
    except Error as error:
        reason = str(error).strip().partition("\n")[0].rstrip(".")  # Later lines may quote rows.
        place = "" if on_postgresql() else "database in "
        hint = " Check DATABASE_URL, and that PostgreSQL is running." if on_postgresql() else ""
        if reason in ("file is not a database", "database disk image is malformed"):
            hint = " `blackjack restore FILE --replace` sets it aside and loads a backup."
        raise CommandError(
            f"Cannot use the {place}{data_location()}: {reason}.{hint}", returncode=returncode
        ) from error


def prepare_data() -> None:
    """Make the data folder and the secret, and bring the database up to date."""
    prepare_folder()
    with plain_errors(), locks.starting():
        applied = schema.applied()
        schema.refuse_newer(applied, "The database")
        if applied and not on_postgresql() and (pending := schema.pending()):
            _keep_copy(f"before-{pending[0]}.sqlite3")
        call_command("migrate", interactive=False, verbosity=0)
        secret_key(settings.DATA_DIR)
        warn_of_another_secret()


def has_another_secret() -> bool:
    """Whether the latest session was signed with another secret than this command's."""
    if Session._meta.db_table not in connection.introspection.table_names():
        return False
    latest = Session.objects.order_by("-expire_date").first()
    try:
        if latest:
            signing.loads(latest.session_data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return True
    return False


def warn_of_another_secret() -> None:
    """Without the secret of its logins, a site locks out every player who has no password."""
    if has_another_secret():
        print(
            "Warning: players logged in under another secret than this one. Give every command "
            "the server's BLACKJACK_SECRET_KEY or, if it has none, keep its secret_key file.",
            file=sys.stderr,
            flush=True,
        )


def prepare_folder() -> None:
    if on_postgresql():
        return
    folder = settings.DATA_DIR
    try:
        make_private_folder(folder)
        tempfile.TemporaryFile(dir=folder).close()
        # SQLite would open a read-only database without a word, and fail at the first bet.
        for path in folder.glob("blackjack.sqlite3*"):
            if not os.access(path, os.W_OK):
                raise PermissionError(f"{path.name} is read-only")
        secret_in_folder(folder)
    except OSError as error:
        raise CommandError(
            f"Cannot keep data in {folder}: {error.strerror or error}. "
            "Fix that, or set BLACKJACK_DATA_DIR to a folder that you can write to."
        ) from error


def require_data() -> None:
    """For a command that only reads: it must not make an empty site and then vouch for that."""
    if on_postgresql():
        locks.connect_directly().close()
    there = on_postgresql() or Path(connection.settings_dict["NAME"]).exists()
    applied = schema.applied() if there else set()
    if not applied:
        raise UpkeepError(
            f"There is no site in {data_location()}. "
            "Set BLACKJACK_DATA_DIR or DATABASE_URL as you do for the server."
        )
    schema.refuse_newer(applied, "The database")


def _keep_copy(name: str) -> None:
    """Named after the update, so that a start which keeps failing does not fill the disk."""
    path = Path(connection.settings_dict["NAME"]).with_name(name)
    try:
        with new_private_file(path, replace=True) as draft, closing(sqlite3.connect(draft)) as copy:
            connection.connection.backup(copy)
    except (OSError, sqlite3.Error) as error:
        raise UpkeepError(
            f"Cannot copy the database to {path} before updating it: {error}. Nothing was changed."
        ) from error
    print(f"Updating the database. A copy of the old one is kept at {path}", flush=True)
