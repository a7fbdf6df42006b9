"""The backup file: gzipped JSON, a value to a line, the same for both databases.

{"format": "blackjack-backup", "version": 1, "created_at": …, "migrations": …, "secret": …}
{"model": "tables.account", "columns": […], "rows": 2}     then that many arrays; and so on
{"sha256": …}                                              of all the lines before it
"""

import gzip
import hashlib
import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any, BinaryIO
from uuid import UUID

from django.utils.duration import duration_iso_string

from . import UpkeepError

FORMAT = "blackjack-backup"
VERSION = 1
_OPENING = f'{{"format":"{FORMAT}",'.encode()
_CLOSING = b'{"sha256":'


def write(file: BinaryIO, header: dict[str, Any], entries: Iterable[object]) -> None:
    encode = json.JSONEncoder(separators=(",", ":"), default=_as_text).encode
    digest = hashlib.sha256()
    with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as packed:
        for part in ([{"format": FORMAT, "version": VERSION} | header], entries):
            for entry in part:
                line = f"{encode(entry)}\n".encode()
                digest.update(line)
                packed.write(line)
        packed.write(_closing_line(digest.hexdigest()))


def read(file: BinaryIO) -> Iterator[Any]:
    """The header, then the entries. Only reaching the end proves that they were sound."""
    for line in _lines(file):
        try:
            yield json.loads(line)
        except ValueError:
            raise UpkeepError("The backup is damaged: a line is not JSON.") from None


def verify(file: BinaryIO) -> dict[str, Any]:
    """Check the whole file, and return its header."""
    for _line in _lines(file):
        pass
    header: dict[str, Any] = next(read(file))
    if header.get("version") != VERSION:
        raise UpkeepError(
            "The backup is from a newer release of Blackjack. Update this installation first."
        )
    return header


def _lines(file: BinaryIO) -> Iterator[bytes]:
    file.seek(0)
    digest, ours = hashlib.sha256(), False
    try:
        with gzip.GzipFile(mode="rb", fileobj=file) as packed:
            if ours := packed.read(len(_OPENING)) == _OPENING:
                packed.seek(0)
                for line in packed:
                    if line.startswith(_CLOSING):
                        if line == _closing_line(digest.hexdigest()) and not packed.read(1):
                            return
                        break
                    digest.update(line)
                    yield line
    except gzip.BadGzipFile:
        pass
    except (EOFError, zlib.error):
        ours = True
    raise UpkeepError(
        "The backup is damaged: it is cut short, or does not match its checksum."
        if ours
        else "That is not a file made by `blackjack backup`."
    )


def _closing_line(checksum: str) -> bytes:
    return _CLOSING + f'"{checksum}"}}\n'.encode()


def _as_text(value: object) -> str:
    """As a field's `to_python` reads it. Django's own encoder would drop the microseconds."""
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, UUID | Decimal):
        return str(value)
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")
