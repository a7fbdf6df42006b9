"""A player on one keep-alive socket. It shares the server's cores, so it does very little."""

import asyncio
import random
import time
import zlib
from typing import NamedTuple
from urllib.parse import urlencode

from tables.coach.review import Situation
from tables.engine import PRESETS, Card, Move

from .page import Page

GAMES = ("classic", "casino", "17-und-4")
PATIENCE = 30  # Seconds without a complete reply.
REUSE_WITHIN = 10  # Seconds. The server closes idle sockets, perhaps just as a request is sent.
HEADERS = (
    "User-Agent: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/140.0.0.0 Safari/537.36\r\n"
    "Accept: */*\r\n"
    "Accept-Encoding: gzip, deflate, br, zstd\r\n"
    "Accept-Language: en-GB,en;q=0.9\r\n"
    "Connection: keep-alive\r\n"
    "Sec-Fetch-Site: same-origin\r\n"
)


class Failed(Exception):
    """The server did not do what was asked."""


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes  # As it was sent, so compressed.

    @property
    def text(self):
        packed = self.headers.get("content-encoding") == "gzip"
        return (zlib.decompress(self.body, wbits=31) if packed else self.body).decode()


class Browser:
    def __init__(self, port):
        self.port = port
        self.origin = f"http://127.0.0.1:{port}"
        self.cookies = {"zone": "Europe/Berlin"}
        self.writer = None
        self.last_reply = 0

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    async def request(self, path, form=None, *, headers="", expect=200, patience=PATIENCE):
        body = urlencode(form) if form else ""
        if form:
            headers += (
                f"Origin: {self.origin}\r\nContent-Length: {len(body)}\r\n"
                "Content-Type: application/x-www-form-urlencoded\r\n"
            )
        message = (
            f"{'POST' if form else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
            f"{HEADERS}Cookie: {self.cookie_header}\r\n{headers}\r\n{body}"
        )
        try:
            async with asyncio.timeout(patience):
                idle = time.monotonic() - self.last_reply
                if not self.writer or self.reader.at_eof() or idle > REUSE_WITHIN:
                    self.close()
                    self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
                self.writer.write(message.encode())
                reply = await self._read()
                self.last_reply = time.monotonic()
        except (OSError, EOFError) as error:
            self.close()
            raise Failed(f"{path}: {error!r}") from error
        if reply.status not in (expect if isinstance(expect, tuple) else [expect]):
            raise Failed(f"{path}: status {reply.status}")
        return reply

    def close(self):
        if self.writer:
            self.writer.close()
            self.writer = None

    async def _read(self):
        status, *lines = (await self.reader.readuntil(b"\r\n\r\n"))[:-4].decode().split("\r\n")
        headers = {}
        for line in lines:
            name, _, value = line.partition(": ")
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                cookie, _, content = value.partition(";")[0].partition("=")
                self.cookies[cookie] = content
        return Reply(int(status.split()[1]), headers, await self._read_body(headers))

    async def _read_body(self, headers):
        if headers.get("transfer-encoding") != "chunked":
            return await self.reader.readexactly(int(headers.get("content-length", 0)))
        chunks = []
        while chunk := await self._read_chunk():
            chunks.append(chunk)
        return b"".join(chunks)

    async def _read_chunk(self):
        size = int(await self.reader.readuntil(b"\r\n"), 16)
        return (await self.reader.readexactly(size + 2))[:-2]


class EventStream(Browser):
    """A browser's second socket, whose reply never ends."""

    @classmethod
    async def open(cls, browser, path):
        self = cls(browser.port)
        self.cookies, self._lines = browser.cookies, []
        await self.request(path)
        return self

    async def next_event(self):
        """Its data. The server sends whole lines in each chunk."""
        while True:
            while self._lines:
                field, _, value = self._lines.pop(0).partition(":")
                if field == "data":
                    return value.strip()
            if not (chunk := await self._read_chunk()):
                raise Failed("The server ended an event stream")
            self._lines = chunk.decode().splitlines()

    async def _read_body(self, headers):
        return b""  # It is left for `next_event`.


class Player(Browser):
    """Plays by rule of thumb, so the coach has mistakes to correct and to store."""

    @classmethod
    async def join(cls, port, name, game):
        self = cls(port)
        self.random, self.game = random.Random(name), game
        token = Page((await self.request("/")).text).csrf_token
        await self.request("/", {"csrfmiddlewaretoken": token, "name": name}, expect=302)
        self.table = (await self.request(f"/play/{game}/", expect=302)).headers["location"]
        self.htmx = (
            f"HX-Request: true\r\nHX-Current-URL: {self.origin}{self.table}\r\n"
            f"HX-Target: table\r\nHX-Trigger: dock\r\nReferer: {self.origin}{self.table}\r\n"
        )
        await self.look()
        return self

    async def look(self):
        self._see(await self.request(self.table, headers=self.htmx))

    async def set_coach(self, mode):
        await self.post(self.table + "coach/", {"coach": mode})

    async def move(self, headers=""):
        """One click, and what it was: "bet", "mid-round", "last" (of its round) or "top-up"."""
        if "new-game" in self.page.actions:
            kind = "top-up"
            await self.post(self.page.actions["new-game"], {}, headers)
        elif self.state == "betting":
            kind = "bet"
            seed = self.random.randbytes(16).hex()
            form = {"move": "deal", "bet": "5", "client_seed": seed}
            await self.post(self.page.actions["deal"], form, headers)
        else:
            self.chosen = self._choose()
            await self.post(self.page.actions[self.chosen], {"move": self.chosen}, headers)
            kind = "mid-round" if self.state == "playing" else "last"
        # A refusal comes with status 200 too, and would pass for a quick move.
        if self.page.refused:
            raise Failed(f"{self.table}: refused ({kind})")
        return kind

    async def post(self, action, form, headers=""):
        form = self.page.fields | form
        self._see(await self.request(action, form, headers=self.htmx + headers))

    def _see(self, reply):
        self.reply, self.page = reply, Page(reply.text)
        self.state = self.page.table["data-state"]

    def _choose(self):
        moves = self.page.actions
        if "decline" in moves:
            return "decline"
        total = self.page.total
        if "split" in moves and total < 20:
            return "split"
        if "double" in moves and total in (10, 11):
            return "double"
        return "hit" if total < self.random.choice((14, 17)) else "stand"


class ChartPlayer(Player):
    """Follows the chart."""

    def _choose(self):
        *cards, upcard = map(Card.from_code, self.page.cards)
        options = frozenset(move for move in Move if move in self.page.actions)
        return Situation(PRESETS[self.game], cards, upcard, options).chart_move.value


class OffChartPlayer(ChartPlayer):
    """Never follows the chart, so the coach has to value every move."""

    def _choose(self):
        chart = super()._choose()
        others = [move for move in ("stand", "hit", "insure") if move in self.page.actions]
        return next((move for move in others if move != chart), chart)


async def crowd(port, count, name="Player"):
    """So many new players, spread over the games."""
    return [await Player.join(port, f"{name} {n}", GAMES[n % len(GAMES)]) for n in range(count)]
