"""The data folder and the secret in it. Neither is made until something needs it."""

import os
import secrets
import tempfile
from functools import cache
from pathlib import Path

from django.db import connection


def make_private_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def empty_write_ahead_log() -> None:
    """Move all of an SQLite database into its one main file."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@cache
def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        make_private_folder(folder)
        _create_once(path, secrets.token_urlsafe(50))
    if secret := path.read_text("utf-8", "replace").strip():
        return secret
    raise OSError(f"{path.name} is empty; delete it to get a new one")


def _create_once(path: Path, text: str) -> None:
    """The file appears whole or not at all, and processes that start together agree on it."""
    descriptor, name = tempfile.mkstemp(dir=path.parent)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "w") as file:  # Windows moves no file that is still open.
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        try:
            os.link(draft, path)
        except OSError:  # Another process was first, or this file system has no hard links.
            if not path.exists():
                draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
