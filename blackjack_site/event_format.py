"""Server-sent events as bytes, plain and compressed."""

import re
import struct
import zlib
from typing import NamedTuple

GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"  # RFC 1952, with no name and no date.
LAST_DEFLATE_BLOCK = b"\x03\x00"


class Event(NamedTuple):
    plain: bytes
    deflated: bytes


def encode_event(name: str, data: str) -> Event:
    """Compresses each event by itself, since a compressor for each stream would hold 256 kB."""
    lines = re.sub(r"\r\n?", "\n", data).replace("\n", "\ndata: ")
    plain = f"event: {name}\ndata: {lines}\n\n".encode()
    compressor = zlib.compressobj(wbits=-zlib.MAX_WBITS)  # Negative: with no header of its own.
    return Event(plain, compressor.compress(plain) + compressor.flush(zlib.Z_SYNC_FLUSH))


class GzipBody:
    """Joins events into one gzip file, which a browser unpacks as it arrives."""

    def __init__(self) -> None:
        self._header, self._checksum, self._length = GZIP_HEADER, 0, 0

    def add(self, event: Event) -> bytes:
        header, self._header = self._header, b""
        self._checksum = zlib.crc32(event.plain, self._checksum)
        self._length += len(event.plain)
        return header + event.deflated

    def end(self) -> bytes:
        trailer = struct.pack("<II", self._checksum, self._length % 2**32)
        return self._header + LAST_DEFLATE_BLOCK + trailer
