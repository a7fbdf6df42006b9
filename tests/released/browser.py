"""A program written for release 0.1.0: it knows that release's addresses, fields and hooks."""

import http.client
import json
from contextlib import closing
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode

from bs4 import BeautifulSoup

from tests.live.site import PATIENCE

MADE = Path(__file__).with_name("made")
FACTS = json.loads((MADE / "facts.json").read_bytes())
TABLES = FACTS["tables"]


class Page:
    def __init__(self, response):
        self.status = response.status
        self.location = response.headers["Location"]
        self.body = response.read()

    @property
    def html(self):
        return BeautifulSoup(self.body, "html.parser")

    @property
    def state(self):
        return self.html.select_one("#table")["data-state"]

    @property
    def balance(self):
        return int(self.html.select_one("#table")["data-balance"])

    @property
    def cards(self):
        """Sorted, since the order in the page is a matter of layout."""
        return sorted(card["data-card"] for card in self.html.select("[data-card]"))

    def field(self, name):
        return self.html.select_one(f"#table [name={name}]")["value"]


class Browser:
    """It has the cookies that the release gave to the player of this name, if any."""

    def __init__(self, site, name=None):
        self.port = site.port
        self.cookies = dict(FACTS["cookies"][name]) if name else {}

    def get(self, path):
        return self._request("GET", path, None, {})

    def post(self, path, *, htmx=True, **fields):
        body = urlencode({"csrfmiddlewaretoken": self.cookies["csrftoken"], **fields})
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        if htmx:
            headers["HX-Request"] = "true"
        return self._request("POST", path, body, headers)

    def bet(self, table, client_seed=""):
        fields = {"round": table["round"], "bet": "10", "client_seed": client_seed}
        return self.post(table["path"], move="deal", **fields)

    def move(self, table, move, *, later=0, htmx=True):
        """`later` counts the moves made at this table since the release stored it."""
        fields = {"round": table["round"], "step": table["step"] + later}
        return self.post(table["path"], move=move, htmx=htmx, **fields)

    def _request(self, method, path, body, headers):
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        with closing(connection):
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            for header in response.headers.get_all("Set-Cookie", ()):
                self.cookies |= {name: new.value for name, new in SimpleCookie(header).items()}
            return Page(response)


def first_cards(table, count):
    """As the release shuffled them for the table's open round."""
    return sorted(table["deck"][:count])
