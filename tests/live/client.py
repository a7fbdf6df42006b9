"""A player who talks HTTP to a real server, over one kept-alive connection, as HTMX would."""

import http.client
import select
import time
from dataclasses import dataclass
from functools import cached_property
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from bs4 import BeautifulSoup

from .site import PATIENCE

NO_ANSWER = (OSError, http.client.HTTPException)


@dataclass
class Page:
    status: int
    headers: http.client.HTTPMessage
    text: str

    @cached_property
    def html(self):
        return BeautifulSoup(self.text, "html.parser")

    def hook(self, name):
        table = self.html.find(id="table")
        assert table, f"No table in this {self.status}: {self.text[-1500:]}"
        return table[f"data-{name}"]

    @property
    def state(self):
        return self.hook("state")

    @property
    def balance(self):
        return int(self.hook("balance"))

    @property
    def version(self):
        return self.hook("version")

    @property
    def cards(self):
        return [card["data-card"] for card in self.html.select("[data-card]")]

    @property
    def refusal(self):
        """Why the form changed nothing, or "" if it was carried out."""
        found = self.html.select_one(".notice, #bet-error")
        return " ".join(found.get_text().split()) if found else ""

    @property
    def moves(self):
        """The buttons that can be pressed, `deal` included."""
        return [button["value"] for button in self.html.select("[name=move]:not([disabled])")]

    @property
    def fields(self):
        """The hidden fields of the form with the bet or the moves."""
        hidden = self.html.select("#dock input[type=hidden]")
        return {field["name"]: field.get("value", "") for field in hidden}

    @property
    def action(self):
        return self.html.find(id="dock")["action"]

    def action_of(self, move):
        """Where this move's button posts to. A button may overrule its form."""
        button = self.html.select_one(f'[name=move][value="{move}"][formaction]')
        return button["formaction"] if button else self.action


class Client:
    """`page` is the table as last seen. Nothing is retried: a lost answer raises NO_ANSWER."""

    def __init__(self, port, cookies=()):
        self.cookies = dict(cookies)
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        self.table = self.page = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def close(self):
        self.connection.close()

    def tab(self, port=None):
        """The same browser at the same table on a new connection, perhaps to another server."""
        other = Client(port or self.connection.port, self.cookies)
        other.table, other.page = self.table, self.page
        return other

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def get(self, path, *, htmx=False):
        return self._request("GET", path, None, htmx)

    def post(self, path, form, *, htmx=False):
        form = {"csrfmiddlewaretoken": self.cookies.get("csrftoken", "")} | form
        return self._request("POST", path, urlencode(form), htmx)

    def sign_up(self, name):
        self.get("/")
        answer = self.post("/", {"name": name})
        assert answer.status == 302, f"{name} was not signed up: {answer.status}"
        return self

    def open(self, game="classic"):
        """Go to the player's own table of a game."""
        return self.visit(self.get(f"/play/{game}/").headers["Location"])

    def visit(self, table):
        self.table = table
        return self.look()

    def look(self):
        return self._keep(self.get(self.table, htmx=True))

    def send(self, **fields):
        """Submit the table's form as last seen. With no fields at game over, start a new game."""
        action = self.page.action_of(fields.get("move"))
        return self._keep(self.post(action, self.page.fields | fields, htmx=True))

    def bet(self, euros="5", **fields):
        return self.send(move="deal", bet=euros, **fields)

    def move(self, name):
        return self.send(move=name)

    def _keep(self, page):
        if page.status == 200:
            self.page = page
        return page

    def _request(self, method, path, body, htmx):
        headers = {"Cookie": self.cookie_header}
        if body is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        if htmx:
            headers["HX-Request"] = "true"
        if self.connection.sock and select.select([self.connection.sock], [], [], 0)[0]:
            self.close()  # The server has closed the idle connection.
        try:
            self.connection.request(method, path, body and body.encode(), headers)
            response = self.connection.getresponse()
            page = Page(response.status, response.headers, response.read().decode())
        except NO_ANSWER:
            self.close()
            raise
        for header in page.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: cookie.value for name, cookie in SimpleCookie(header).items()}
        return page


class Stream:
    """The event stream of a client's shared table. Unlike a browser, it never connects again."""

    def __init__(self, client):
        self.connection = client.tab().connection
        headers = {"Accept": "text/event-stream", "Cookie": client.cookie_header}
        self.connection.request("GET", client.page.hook("events"), headers=headers)
        self.response = self.connection.getresponse()
        assert self.response.status == 200
        assert self.response.headers.get_content_type() == "text/event-stream"
        self.first_event = self.next_event()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.response.close()
        self.connection.close()

    def next_event(self):
        """Its data, or None if the stream has ended."""
        deadline = time.monotonic() + PATIENCE  # Keep-alives renew the socket's own timeout.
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
