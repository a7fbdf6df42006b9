"""What a player needs from a page. The parser is in C, since players share the server's cores."""

import re

from selectolax.lexbor import LexborHTMLParser


class Page:
    def __init__(self, text):
        self.html = LexborHTMLParser(text)

    @property
    def table(self):
        """The attributes of #table."""
        return self.html.css_first("#table").attributes

    @property
    def csrf_token(self):
        return self.html.css_first("[name=csrfmiddlewaretoken]").attributes["value"]

    @property
    def refused(self):
        return self.html.css_first("#bet-error, .notice") is not None

    @property
    def fields(self):
        """The hidden fields of #dock, the form with the bet or the moves."""
        hidden = [field.attributes for field in self.html.css("#dock input[type=hidden]")]
        return {field["name"]: field.get("value") or "" for field in hidden}

    @property
    def actions(self):
        """Where each button that can be pressed posts to, by its move or else by its id."""
        default, actions = self.html.css_first("#dock").attributes["action"], {}
        for element in self.html.css("#dock button:not([disabled])"):
            button = element.attributes
            name = button["value"] if button.get("name") == "move" else button.get("id")
            actions[name] = button.get("formaction", default)
        return actions

    @property
    def poll(self):
        """Of a match's page: the address that it polls, every how many seconds, and with what."""
        timer = self.html.css_first("#match [hx-trigger]").attributes
        fields = [field.attributes for field in self.html.css(f"{timer['hx-include']} input")]
        seconds = int(re.search(r"every (\d+)s", timer["hx-trigger"])[1])
        return timer["hx-get"], seconds, {field["name"]: field["value"] for field in fields}

    @property
    def cards(self):
        """The codes of the hand to play, and then the upcard's."""
        seat = self.html.css_first("[data-seat=own]")
        hand = seat.css_first(".hand.active") or seat.css_first(".hand")
        upcard = self.html.css_first("[data-seat=dealer] [data-card]")
        return [card.attributes["data-card"] for card in (*hand.css("[data-card]"), upcard)]

    @property
    def total(self):
        """Of the hand to play."""
        seat = self.html.css_first("[data-seat=own]")
        total = seat.css_first(".hand.active .total") or seat.css_first(".total")
        return int(re.findall(r"\d+", total.text())[-1])
