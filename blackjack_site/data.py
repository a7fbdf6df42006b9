"""The data folder and the secret. Neither is made until something needs it."""

import errno
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from django.apps import apps

from tables.core.database import on_postgresql


def make_private_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


@cache
def secret_key(folder: Path) -> str:
    return _secret_in_database() if on_postgresql() else secret_in_folder(folder)


def _secret_in_database() -> str:
    """Servers that start together agree on it, since all of them ask for the same row."""
    row, _created = apps.get_model("tables", "Secret").objects.get_or_create(
        pk=1, defaults={"value": secrets.token_urlsafe(50)}
    )
    return str(row.value)


def secret_in_folder(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        make_private_folder(folder)
        with suppress(FileExistsError), new_private_file(path) as draft:  # Another was first.
            draft.write_text(secrets.token_urlsafe(50))
    if secret := path.read_text("utf-8", "replace").strip():
        return secret
    raise OSError(f"{path.name} is empty; delete it to get a new one")


@contextmanager
def new_private_file(path: Path, *, replace: bool = False) -> Iterator[Path]:
    """Gives a draft to write. It then appears at `path`, whole and on disk, or not at all."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".blackjack-", suffix=".draft")
    draft = Path(name)
    try:
        try:
            yield draft
            os.fsync(descriptor)
        finally:
            os.close(descriptor)  # Windows moves no file that is still open.
        if replace:
            draft.replace(path)
        else:
            _move_unless_taken(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    with suppress(OSError):  # Not every system can sync a folder.
        descriptor = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _move_unless_taken(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except OSError:  # Another process was first, or this file system has no hard links.
        if path.exists():
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path)) from None
        draft.replace(path)
