"""Opening a file of round records, however an editor has saved it."""

import json
from typing import Any

FORMAT = "blackjack-rounds"
VERSION = 1


class Unreadable(ValueError):
    """The file is no record of rounds. The message says what it is instead."""


def read_rounds(data: bytes) -> list[Any]:
    text = _decode(data).strip("\ufeff\x1a \t\r\n")
    if not text:
        raise Unreadable("The file is empty.")
    if not text.startswith("{"):
        kind = "a web page (were you logged in?)" if text.startswith("<") else "not our JSON"
        raise Unreadable(f"The file is {kind}. Download /history.json or a round's record.")
    try:
        document = json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        raise Unreadable(
            f"The file is cut off or damaged at line {error.lineno}, column {error.colno}. "
            "Download it again."
        ) from None
    except (ValueError, RecursionError):
        document = {}
    if document.get("format") != FORMAT or not isinstance(document.get("rounds"), list):
        raise Unreadable("The file is JSON, but no record of blackjack rounds.")
    if document.get("version") != VERSION:
        raise Unreadable(
            f"The file has format version {document.get('version')!r}, and this program reads "
            f"version {VERSION}. If the file is unchanged, update the program."
        )
    return list(document["rounds"])


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        # Notepad's "ANSI", or else text that ends in the middle of a character.
        return data.decode("cp1252" if encoding == "utf-8" else encoding, errors="replace")


def _number(text: str) -> float:
    """Some tools write 500 back as 500.0."""
    return int(number) if (number := float(text)).is_integer() else number
