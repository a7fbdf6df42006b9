import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from tables.management.startup import (
    data_location,
    plain_errors,
    require_data,
    warn_of_another_secret,
)
from tables.upkeep.backup import back_up
from tables.upkeep.progress import ProgressBar


class Command(BaseCommand):
    help = "Saves the whole site to one file. The site can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--replace", action="store_true", help="overwrite FILE if it exists")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        progress = ProgressBar(self.stdout if options["verbosity"] else None)
        try:
            _check_target(file, replace)
            with plain_errors():
                require_data()
                warn_of_another_secret()
                back_up(file, progress, replace=replace)
        except OSError as error:
            raise CommandError(f"Cannot back up to {file}: {error.strerror or error}.") from error
        progress.say(f"Saved {data_location()} to {file} ({file.stat().st_size:,} bytes).")
        progress.say("Keep it private: whoever can read it can log in as any player.")


def _check_target(file: Path, replace: bool) -> None:
    if file.exists() and not file.is_file():
        raise CommandError(f"{file} is a folder or a device. Give the name of a file.")
    if file.parent.resolve() == settings.DATA_DIR.resolve() and file.name.startswith(
        ("blackjack.sqlite3", "secret_key")
    ):
        raise CommandError(f"{file} is one of the site's own files. Choose another name.")
    if os.path.lexists(file) and not replace:
        raise CommandError(f"{file} exists. Choose another name, or add --replace.")
