"""How the benchmarks' players play. Each has its own connection, and under load its own thread."""

import random
import re
import time

from tables.coach.review import Situation
from tables.engine import PRESETS, Card, Move
from tests.http_client import NO_ANSWER, Client

GAMES = ("classic", "casino", "17-und-4")
PATIENCE = 30  # Seconds without a reply.
HEADERS = {
    "User-Agent": "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/140.0.0.0 Safari/537.36",
    "Accept": "*/*",
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Accept-Language": "en-GB,en;q=0.9",
    "Connection": "keep-alive",
    "Sec-Fetch-Site": "same-origin",
}


class Failed(Exception):
    """The server did not do what was asked."""


class Player(Client):
    """Signs up and plays by rule of thumb, so the coach has mistakes to correct and to store."""

    def __init__(self, port, name, game):
        origin = f"http://127.0.0.1:{port}"
        super().__init__(port, {"zone": "Europe/Berlin"}, HEADERS | {"Origin": origin}, PATIENCE)
        self.random, self.game = random.Random(name), game
        self.sign_up(name).open(game)
        url = origin + self.table
        self.headers |= {"Referer": url, "HX-Current-URL": url}
        self.headers |= {"HX-Target": "table", "HX-Trigger": "dock"}

    def request(self, path, body, *, expect=None, **options):
        """Raises Failed unless the status is one of `expect`: by default 200, or 302 for a step
        that leads to another page."""
        leads_on = not options.get("htmx") and (body or path == f"/play/{self.game}/")
        try:
            page = super().request(path, body, **options)
        except NO_ANSWER as error:
            raise Failed(f"{path}: {error!r}") from error
        if page.status not in (expect or [302 if leads_on else 200]):
            raise Failed(f"{path}: status {page.status}")
        return page

    def press(self, action, **fields):
        """Send one of the table's other forms, such as `coach`."""
        self.keep(self.post(f"{self.table}{action}/", fields, htmx=True))

    def click(self):
        """Returns what the click was: "bet", "mid-round", "last" (of its round) or "top-up"."""
        if new_game := self.page.all("#new-game"):
            kind = "top-up"
            action = new_game[0].get("formaction") or self.page.action()
            self.keep(self.post(action, self.page.fields, htmx=True))
        elif self.page.state == "betting":
            kind = "bet"
            self.bet(client_seed=self.random.randbytes(16).hex())
        else:
            self.chosen = self._choose(self.page.moves)
            kind = "mid-round" if self.move(self.chosen).state == "playing" else "last"
        # A refusal comes with status 200 too, and would pass for a quick move.
        if self.page.refusal:
            raise Failed(f"{self.table}: refused ({kind})")
        return kind

    def _choose(self, moves):
        if "decline" in moves:
            return "decline"
        seat = self.page.html.css_first("[data-seat=own]")
        shown = seat.css_first(".hand.active .total") or seat.css_first(".total")
        total = int(re.findall(r"\d+", shown.text())[-1])
        if "split" in moves and total < 20:
            return "split"
        if "double" in moves and total in (10, 11):
            return "double"
        return "hit" if total < self.random.choice((14, 17)) else "stand"


class ChartPlayer(Player):
    """Follows the chart."""

    def _choose(self, moves):
        seat = self.page.html.css_first("[data-seat=own]")
        hand = seat.css_first(".hand.active") or seat.css_first(".hand")
        cards = [Card.from_code(card.attributes["data-card"]) for card in hand.css("[data-card]")]
        upcard = Card.from_code(self.page.first("[data-seat=dealer] [data-card]")["data-card"])
        options = frozenset(map(Move, moves))
        return Situation(PRESETS[self.game], cards, upcard, options).chart_move.value


class OffChartPlayer(ChartPlayer):
    """Never follows the chart, so the coach has to value every move."""

    def _choose(self, moves):
        chart = super()._choose(moves)
        return next((m for m in ("stand", "hit", "insure") if m in moves and m != chart), chart)


def crowd(port, count, name="Player"):
    """So many new players, spread over the games."""
    return [Player(port, f"{name} {n}", GAMES[n % len(GAMES)]) for n in range(count)]


def sleep_until(moment):
    time.sleep(max(0, moment - time.monotonic()))
