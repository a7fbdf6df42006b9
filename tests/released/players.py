"""The players of release 0.1.0, who know only that release's addresses, fields and hooks."""

import json
from pathlib import Path

from tests.http_client import Client

MADE = Path(__file__).with_name("made")
FACTS = json.loads((MADE / "facts.json").read_bytes())
TABLES = FACTS["tables"]


class Returning(Client):
    """Has the cookies that the release gave to the player of this name, if any."""

    def __init__(self, site, name=None):
        super().__init__(site.port, FACTS["cookies"][name] if name else {}, {"Connection": "close"})

    def press(self, path, *, htmx=True, **fields):
        return self.post(path, fields, htmx=htmx)

    def bet_at(self, table, client_seed=""):
        fields = {"round": table["round"], "bet": "10", "client_seed": client_seed}
        return self.press(table["path"], move="deal", **fields)

    def move_at(self, table, move, *, later=0, htmx=True):
        """`later` counts the moves made at this table since the release stored it."""
        fields = {"round": table["round"], "step": table["step"] + later}
        return self.press(table["path"], move=move, htmx=htmx, **fields)


def first_cards(table, count):
    """As the release shuffled them. Sorted, since the order in a page is a matter of layout."""
    return sorted(table["deck"][:count])
