"""The data folder and the secret in it. Neither is made until something needs it."""

import contextlib
import os
import secrets
import tempfile
from functools import cache
from pathlib import Path


def make_private_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


@cache
def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        make_private_folder(folder)
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            # A link appears whole or not at all, so processes that start together agree.
            with contextlib.suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
