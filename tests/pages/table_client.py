"""Plays at a table through its forms, as a browser would."""

import html
import re

from tests.helpers import rig, table_of

HTMX = {"HX-Request": "true"}


def text(response):
    return html.unescape(response.content.decode()).replace("\u00a0", " ")


def hidden_fields(response):
    dock = re.search(r'<form id="dock".*?</form>', text(response), re.DOTALL)[0]
    return dict(re.findall(r'type="hidden" name="(round|step|key)" value="([^"]*)"', dock))


def hook(response, name):
    return re.search(rf'<div id="table"[^>]* data-{name}="([^"]*)"', text(response))[1]


def offered(response):
    return set(re.findall(r'name="move" value="(\w+)"', text(response)))


class Sitting:
    def __init__(self, client, player, slug="classic", table=None):
        self.client, self.table = client, table or table_of(player, slug)
        self.url = self.table.get_absolute_url()

    def get(self):
        return self.client.get(self.url)

    def form(self, move, **fields):
        return hidden_fields(self.get()) | {"move": move, **fields}

    def send(self, form, action=""):
        return self.client.post(self.url + action, form, headers=HTMX)

    def move(self, name):
        return self.send(self.form(name))

    def deal(self, ranks="T T T 9", bet="10"):
        rig(self.table, ranks)
        return self.send(self.form("deal", bet=bet))
