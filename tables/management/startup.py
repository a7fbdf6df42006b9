"""What a command needs before it can use the database."""

import os
import tempfile

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError

from blackjack_site.data import make_private_folder, secret_key


def prepare_data() -> None:
    """Make the data folder and the secret, and bring the database up to date."""
    folder = settings.DATA_DIR
    try:
        make_private_folder(folder)
        tempfile.TemporaryFile(dir=folder).close()
        # SQLite would open a read-only database without a word, and fail at the first bet.
        for path in folder.glob("blackjack.sqlite3*"):
            if not os.access(path, os.W_OK):
                raise PermissionError(f"{path.name} is read-only")
        secret_key(folder)
    except OSError as error:
        raise CommandError(
            f"Cannot keep data in {folder}: {error.strerror or error}. "
            "Fix that, or set BLACKJACK_DATA_DIR to a folder that you can write to."
        ) from error
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise CommandError(f"Cannot use the database in {folder}: {error}.") from error
