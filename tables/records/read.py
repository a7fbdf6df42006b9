"""Opening a file of round records."""

import json
from typing import Any

FORMAT = "blackjack-rounds"
VERSION = 1
SOURCES = "/history.json or a round's record again"
MAX_BYTES = 300_000_000
MAX_VALUES = 20_000_000  # A file of nothing but [],[] takes twenty times its size in memory.
TOO_LARGE = (
    f"The file is too large: the limit is {MAX_BYTES // 10**6} MB and {MAX_VALUES:,} JSON values. "
    "If it is a history, split its rounds over several files."
)


class Unreadable(ValueError):
    """The file is no record of rounds. The message says what it is instead."""


def read_rounds(data: bytes) -> list[Any]:
    if len(data) > MAX_BYTES or sum(map(data.count, (b",", b"[", b"{"))) > MAX_VALUES:
        raise Unreadable(TOO_LARGE)
    try:
        document = json.loads(data, parse_float=_number)
    except UnicodeDecodeError:
        raise Unreadable(
            f"The file is not text in UTF-8 or UTF-16. Save it as UTF-8, or download {SOURCES}."
        ) from None
    except json.JSONDecodeError as error:
        raise Unreadable(
            f"The file is not valid JSON at line {error.lineno}, column {error.colno}. It may be "
            f"empty, cut off or a web page (were you logged in?). Download {SOURCES}."
        ) from None
    except (ValueError, RecursionError):  # A number or a nesting far beyond any record's.
        document = None
    if (
        not isinstance(document, dict)
        or document.get("format") != FORMAT
        or not isinstance(document.get("rounds"), list)
    ):
        raise Unreadable("The file is JSON, but no record of blackjack rounds.")
    _check_version(document.get("version"))
    return list(document["rounds"])


def _check_version(version: object) -> None:
    if isinstance(version, str) and version.replace(".", "", 1).isdecimal():
        raise Unreadable(
            'The file has numbers saved as text, such as "1" in place of 1, so another program '
            f"has changed it. Download {SOURCES}."
        )
    if not isinstance(version, int) or version < 1:
        raise Unreadable(f"The file's format version is missing or damaged. Download {SOURCES}.")
    if version > VERSION:
        raise Unreadable(
            f"The file has format version {version}, and this program reads version {VERSION}. "
            "If the file is unchanged, update the program."
        )


def _number(text: str) -> float:
    """Some tools write 500 back as 500.0."""
    return int(number) if (number := float(text)).is_integer() else number
