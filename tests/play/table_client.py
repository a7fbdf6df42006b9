"""Plays at a table through its forms, as a browser with HTMX would."""

from tests.helpers import rig, table_of
from tests.markup import attributes, one, select
from tests.web_client import HTMX, fill

MOVES = {"deal", "hit", "stand", "double", "split", "surrender", "insure", "decline"}


def hook(response, name):
    return one(response, "#table")[f"data-{name}"]


def offered(response):
    """The moves whose buttons can be pressed."""
    return MOVES & set(attributes(response, "#dock button[id]:not([disabled])", "id"))


def hidden_fields(response):
    return {each["name"]: each["value"] for each in select(response, "#dock [type=hidden]")}


class Sitting:
    """A button is named by its id."""

    def __init__(self, client, player, slug="classic", table=None):
        self.client, self.table = client, table or table_of(player, slug)
        self.url = self.table.get_absolute_url()

    def get(self):
        return self.client.get(self.url)

    def form(self, button, **typed):
        return fill(self.get(), f"#{button}", **typed)

    def press(self, button, **typed):
        return self.form(button, **typed).send(htmx=True)

    def deal(self, ranks="T T T 9", bet="10"):
        rig(self.table, ranks)
        return self.press("deal", bet=bet)

    def set_coach(self, mode):
        return fill(self.get(), "form:has([name=coach])", coach=mode).send(htmx=True)

    def leave(self):
        return self.form("leave").send(follow=True)

    def send_unoffered(self, action="", **fields):
        """Send what the page has no working button for."""
        return self.client.post(self.url + action, hidden_fields(self.get()) | fields, headers=HTMX)
