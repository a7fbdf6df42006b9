import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from typing import Any, BinaryIO

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils import timezone

from blackjack_site import environment
from tables.core.database import empty_write_ahead_log, on_postgresql
from tables.management.startup import data_location, plain_errors, prepare_folder
from tables.upkeep import archive, locks
from tables.upkeep.progress import ProgressBar
from tables.upkeep.restore import check_migrations, holds_data, restore


class Command(BaseCommand):
    help = "Loads a backup, and returns the stakes of its unfinished rounds. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="discard the data that the site has now"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        progress = ProgressBar(self.stdout if options["verbosity"] else None)
        try:
            with file.open("rb") as source, plain_errors():
                self._restore(source, replace, progress)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror or error}.") from error

    def _restore(self, source: BinaryIO, replace: bool, progress: ProgressBar) -> None:
        header = archive.verify(source)
        check_migrations(header)
        prepare_folder()
        with locks.alone():
            if not on_postgresql():
                _set_aside_if_damaged(replace, progress)
            if not replace and holds_data():
                raise CommandError(
                    f"There is already data in {data_location()}. "
                    "Add --replace to discard it, after a backup if you may want it again."
                )
            restored = restore(source, progress)
            empty_write_ahead_log()
        made = header["created_at"][:16].replace("T", " ")
        progress.say(f"Restored the backup of {made} UTC to {data_location()}.")
        progress.say(f"Bets returned from unfinished rounds: {restored.bets_returned}")
        if count := restored.matches_ended:
            progress.say(f"Duplicate matches ended, since their seeds may be known: {count}")
        if count := restored.matches_playing:
            progress.say(f"Matches at one table that play on: {count}")
        if environment.own_secret() not in ("", header["secret"]):
            self.stderr.write(
                "BLACKJACK_SECRET_KEY is not the backup's secret. Use the value that the server "
                "had then, or none if it had none. Otherwise every player is logged out: for good, "
                "if they have no password."
            )
        if sys.platform == "win32" and not on_postgresql():  # No lock would have told us.
            self.stderr.write("If a server is running on this data, restart it now.")


def _set_aside_if_damaged(replace: bool, progress: ProgressBar) -> None:
    """SQLite cannot be trusted to empty a damaged file, and the host may yet salvage from it."""
    path = Path(connection.settings_dict["NAME"])
    if not path.exists() or not _damaged(path):
        return
    if not replace:
        raise CommandError(f"{path} is damaged. Add --replace to set it aside and restore.")
    aside = path.with_name(f"damaged-{timezone.now():%Y%m%d-%H%M%S}.sqlite3")
    for ending in ("-wal", "-shm", ""):
        if (part := Path(f"{path}{ending}")).exists():
            part.rename(f"{aside}{ending}")
    progress.say(f"The database was damaged. It is kept at {aside}")


def _damaged(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path)) as database:
            return bool(database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",))
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
