"""What a player needs from a page. It builds no tree, since players share the server's cores."""

import re
from html.parser import HTMLParser


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.table = {}  # The attributes of #table.
        self.fields = {}  # The hidden fields of #dock, the form with the bet or the moves.
        self.actions = {}  # Where each button that can be pressed posts to, by move or else by id.
        self.csrf_token = None
        self.refused = False
        self._action = None
        self._in_dock = self._in_total = False
        self._totals = []  # From the player's own hand on, or from the active one of several.
        self.feed(text)

    @property
    def total(self):
        """Of the hand to play."""
        return int(re.findall(r"\d+", self._totals[0])[-1])

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, id_ = attributes.get("name"), attributes.get("id")
        classes = (attributes.get("class") or "").split()
        if id_ == "table":
            self.table = attributes
        elif id_ == "dock":
            self._in_dock, self._action = True, attributes["action"]
        elif id_ == "bet-error" or "notice" in classes:
            self.refused = True
        elif "total" in classes:
            self._in_total = True
            self._totals.append("")
        elif attributes.get("data-seat") == "own" or {"hand", "active"} <= set(classes):
            self._totals.clear()
        if name == "csrfmiddlewaretoken":
            self.csrf_token = attributes["value"]
        if self._in_dock and attributes.get("type") == "hidden":
            self.fields[name] = attributes.get("value", "")
        elif self._in_dock and tag == "button" and "disabled" not in attributes:
            button = attributes["value"] if name == "move" else id_
            self.actions[button] = attributes.get("formaction", self._action)

    def handle_data(self, data):
        if self._in_total:
            self._totals[-1] += data

    def handle_endtag(self, tag):
        self._in_total = False
        if tag == "form":
            self._in_dock = False
