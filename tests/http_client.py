"""The client for real servers: the live tests, the benchmarks and the wheel check all use it.

It needs no Django, and can play at a server of any release. Its parser is in C, since a benchmark's
players share the server's cores.
"""

import gzip
import http.client
import select
import socket
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from urllib.parse import urlencode

from selectolax.lexbor import LexborHTMLParser

PATIENCE = 120  # Seconds; only so that a hang ends as a failure.
REUSE_WITHIN = 10  # Seconds. The server closes idle sockets, perhaps just as a request is sent.
NO_ANSWER = (OSError, http.client.HTTPException)


class Page:
    def __init__(self, response):
        self.status, self.headers = response.status, response.headers
        self.location = self.headers["Location"]
        self.body = response.read()  # As it was sent, so perhaps compressed.

    @cached_property
    def text(self):
        packed = self.headers["Content-Encoding"] == "gzip"
        return (gzip.decompress(self.body) if packed else self.body).decode()

    @cached_property
    def html(self):
        return LexborHTMLParser(self.text)

    def has(self, selector):
        return self.html.css_first(selector) is not None

    def all(self, selector):
        """The attributes of each element that the selector finds."""
        return [element.attributes for element in self.html.css(selector)]

    def first(self, selector):
        element = self.html.css_first(selector)
        assert element is not None, f"No {selector} in this {self.status}: {self.text[-1500:]}"
        return element.attributes

    def hook(self, name):
        return self.first("#table")[f"data-{name}"]

    state = property(lambda self: self.hook("state"))
    version = property(lambda self: self.hook("version"))
    balance = property(lambda self: int(self.hook("balance")))

    @property
    def cards(self):
        return [card["data-card"] for card in self.all("[data-card]")]

    @property
    def refusal(self):
        """Why the form changed nothing, or "" if it was carried out."""
        found = self.html.css_first(".notice, #bet-error")
        return " ".join(found.text().split()) if found else ""

    @property
    def moves(self):
        """The buttons that can be pressed, `deal` included."""
        return [button["value"] for button in self.all("[name=move]:not([disabled])")]

    @property
    def fields(self):
        """The hidden fields of the form with the bet or the moves."""
        hidden = self.all("#dock input[type=hidden]")
        return {field["name"]: field.get("value") or "" for field in hidden}

    def action(self, move=None):
        """Where that form posts to. A move's button may overrule it."""
        buttons = self.all(f'[name=move][value="{move}"][formaction]')
        return buttons[0]["formaction"] if buttons else self.first("#dock")["action"]


class Client:
    """A browser with one kept-alive connection. `page` is the table as it was last seen.

    Nothing is retried: a lost answer raises one of NO_ANSWER.
    """

    def __init__(self, port, cookies=(), headers=(), patience=PATIENCE):
        self.port, self.cookies, self.headers = port, dict(cookies), dict(headers)
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=patience)
        self.name = self.table = self.page = None
        self._last_answer = time.monotonic()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.connection.close()

    def tab(self, port=None, patience=PATIENCE):
        """The same browser at the same table on a new connection, perhaps to another server."""
        other = Client(port or self.port, self.cookies, self.headers, patience)
        other.table, other.page = self.table, self.page
        return other

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def get(self, path, **options):
        return self.request(path, None, **options)

    def post(self, path, form, **options):
        token = {"csrfmiddlewaretoken": self.cookies.get("csrftoken", "")}
        return self.request(path, urlencode(token | form).encode(), **options)

    def request(self, path, body, *, htmx=False):
        headers = self.headers | {"Cookie": self.cookie_header}
        if body:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        if htmx:
            headers["HX-Request"] = "true"
        if self.connection.sock and self._may_be_closed():
            self.connection.close()
        try:
            self.connection.request("POST" if body else "GET", path, body, headers)
            page = Page(self.connection.getresponse())
        except NO_ANSWER:
            self.connection.close()
            raise
        self._last_answer = time.monotonic()
        for header in page.headers.get_all("Set-Cookie", ()):
            name, _, value = header.partition(";")[0].partition("=")
            self.cookies[name] = value
        return page

    def sign_up(self, name):
        self.name = name
        self.get("/")
        answer = self.post("/", {"name": name})
        assert answer.status == 302, f"{name} was not signed up: {answer.status}"
        return self

    def open(self, game="classic"):
        """Go to the player's own table of a game."""
        return self.visit(self.get(f"/play/{game}/").location)

    def visit(self, table):
        self.table = table
        return self.look()

    def look(self):
        return self.keep(self.get(self.table, htmx=True))

    def send(self, **fields):
        """Submit the table's form as last seen. With no fields at game over, start a new game."""
        action = self.page.action(fields.get("move"))
        return self.keep(self.post(action, self.page.fields | fields, htmx=True))

    def bet(self, euros="5", **fields):
        return self.send(move="deal", bet=euros, **fields)

    def move(self, name):
        return self.send(move=name)

    def keep(self, page):
        if page.status == 200:
            self.page = page
        return page

    def _may_be_closed(self):
        poll = select.poll()  # select.select() cannot take the socket numbers of a large crowd.
        poll.register(self.connection.sock, select.POLLIN)
        return poll.poll(0) or time.monotonic() - self._last_answer > REUSE_WITHIN


class Stream:
    """The event stream of a client's shared table. Unlike a browser, it never connects again."""

    hook = "events"

    def __init__(self, client):
        connection = client.tab().connection
        headers = client.headers | {"Accept": "text/event-stream", "Cookie": client.cookie_header}
        connection.request("GET", client.page.hook(self.hook), headers=headers)
        self.socket, self.response = connection.sock, connection.getresponse()
        assert self.response.status == 200
        assert self.response.headers.get_content_type() == "text/event-stream"
        self.first_event = self.next_event()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)  # This wakes a thread that waits for an event.
        self.response.close()
        self.socket.close()

    def next_event(self, patience=PATIENCE):
        """Its data, or None if the stream has ended."""
        self.socket.settimeout(patience)
        deadline = time.monotonic() + patience  # Keep-alives renew the socket's own timeout.
        for line in self.response:
            field, _, value = line.decode().partition(":")
            if field == "data":
                return value.strip()
            if time.monotonic() > deadline:
                raise TimeoutError("No event came")
        return None

    def tells_of(self, page):
        """Read on until an event names this page's version. False if the stream ends first."""
        return page.version in iter(self.next_event, None)


class Fragment(Page):
    """A table as its stream has pushed it. It has no CSRF token: `Client.post` adds one."""

    status = 200

    def __init__(self, text):
        self.text = text


class PushedStream(Stream):
    """The stream of a client's own fragments. It is compressed if the client accepts that."""

    hook = "pushed"

    def __init__(self, client):
        self.bytes_read, self._unread, self._gzip = 0, b"", zlib.decompressobj(wbits=31)
        super().__init__(client)

    def next_event(self, patience=PATIENCE):
        """The next fragment, or None if the stream has ended."""
        deadline = time.monotonic() + patience
        while event := self.next_of_any_kind(max(0.001, deadline - time.monotonic())):
            if event[0] == "table":
                return Fragment(event[1])
        return None

    def next_of_any_kind(self, patience=PATIENCE):
        """Its name and its data. Keep-alives count."""
        self.socket.settimeout(patience)
        while b"\n\n" not in self._unread:
            if not (piece := self.response.read1()):
                return None
            self.bytes_read += len(piece)
            packed = self.response.headers["Content-Encoding"] == "gzip"
            self._unread += self._gzip.decompress(piece) if packed else piece
        event, _, self._unread = self._unread.partition(b"\n\n")
        name, *lines = event.decode().split("\ndata: ")
        return name.removeprefix("event: "), "\n".join(lines)

    def tells_of(self, page):
        return any(pushed.version == page.version for pushed in iter(self.next_event, None))


def together(work, *arguments):
    """Like `map`, with a thread for each call."""
    with ThreadPoolExecutor(len(arguments[0])) as pool:
        return list(pool.map(work, *arguments))
