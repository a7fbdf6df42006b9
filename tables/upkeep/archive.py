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
MAX_LINE_BYTES = 4_000_000  # A line is one row, which seldom reaches a thousandth of this.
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
            raise _damaged("a line is not JSON") from None
        except RecursionError:
            raise _damaged("a line is nested too deeply") from None


def verify(file: BinaryIO) -> dict[str, Any]:
    """Check the whole file's checksum and layout, and return its header."""
    entries = read(file)
    header: dict[str, Any] = next(entries)
    if header.get("version") != VERSION:
        raise UpkeepError(
            "The backup is from a newer release of Blackjack. Update this installation first."
        )
    _check_header(header)
    for table in entries:
        _check_table(table, entries)
    return header


def _check_header(header: dict[str, Any]) -> None:
    if not _is_text(header.get("created_at")):
        raise _damaged("its header has no proper date")
    secret = header.get("secret")  # The host may have chosen it, with a tab or line break inside.
    if not isinstance(secret, str) or not _is_text("".join(secret.split())):
        raise _damaged("its header has no proper secret")
    migrations = header.get("migrations")
    if not isinstance(migrations, list) or not all(
        _is_list_of_text(pair) and len(pair) == 2 for pair in migrations
    ):
        raise _damaged("its header has no proper list of migrations")


def _check_table(table: Any, entries: Iterator[Any]) -> None:
    """Reads the table's rows from `entries`."""
    if not (
        isinstance(table, dict)
        and _is_text(table.get("model"))
        and _is_list_of_text(table.get("columns"))
        and isinstance(table.get("rows"), int)
        and table["rows"] >= 0
    ):
        raise _damaged("a table does not start with its model, columns and number of rows")
    width = len(table["columns"])
    for number in range(1, table["rows"] + 1):
        row = next(entries, None)
        if not isinstance(row, list) or len(row) != width:
            raise _damaged(f"row {number} of {table['model']} is not a list of {width} values")


def _is_text(value: object) -> bool:
    return isinstance(value, str) and value != "" and value.isprintable()


def _is_list_of_text(value: object) -> bool:
    return isinstance(value, list) and all(map(_is_text, value))


def _damaged(reason: str) -> UpkeepError:
    return UpkeepError(f"The backup is damaged: {reason}.")


def _lines(file: BinaryIO) -> Iterator[bytes]:
    file.seek(0)
    digest, ours = hashlib.sha256(), False
    try:
        with gzip.GzipFile(mode="rb", fileobj=file) as packed:
            if ours := packed.read(len(_OPENING)) == _OPENING:
                packed.seek(0)
                while line := packed.readline(MAX_LINE_BYTES + 1):
                    if len(line) > MAX_LINE_BYTES:
                        raise _damaged(f"a line is longer than {MAX_LINE_BYTES // 10**6} MB")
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
