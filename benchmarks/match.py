"""A full duplicate match, with the board open on the host's screen."""

import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

from tests.http_client import together

from .load import PACE, WARM_UP, Tally
from .players import Failed, Player, sleep_until
from .report import figure, percentile
from .stage import serving

PLAYERS = 200
GAME = "casino"


class Host(Player):
    """Sits out, and watches the board."""

    def open_match(self):
        form = {"game": GAME, "mode": "duplicate", "rounds": 50, "sit_out": "on"}
        self.link = self.post("/matches/new/", form).location

    def control(self, action):
        """Returns the milliseconds until the page that follows has come."""
        start = time.monotonic()
        self.post(f"{self.link}{action}/", {})
        self.keep(self.get(self.link))
        return 1000 * (time.monotonic() - start)

    def watch(self, until):
        """Polls as the page says. Returns the milliseconds of each poll."""
        waits = []
        while time.monotonic() < until:
            timer = self.page.first("#match [hx-trigger]")
            fields = self.page.all(f"{timer['hx-include']} input")
            query = urlencode({field["name"]: field["value"] for field in fields})
            time.sleep(int(re.search(r"every (\d+)s", timer["hx-trigger"])[1]))
            start = time.monotonic()
            self.keep(self.get(f"{timer['hx-get']}?{query}", htmx=True, expect=(200, 204)))
            waits.append(1000 * (time.monotonic() - start))
        return waits


def run(options):
    tally, chance = Tally(), random.Random(0)

    def play(player, first):
        for second in range(0, options.seconds, PACE):
            sleep_until(first + second)
            if player.page.moves:  # Else they have finished.
                tally.move(player, since=first + second)

    with serving(options.database) as site:
        host = Host(site.port, "Host", GAME)
        host.open_match()
        players = [_enter(site.port, number, host.link) for number in range(PLAYERS)]
        to_start = host.control("start")
        together(Player.look, players)
        for _ in range(WARM_UP):
            together(Player.click, players)

        start = time.monotonic()
        with ThreadPoolExecutor(1) as pool:
            watching = pool.submit(host.watch, until=start + options.seconds)
            together(play, players, [start + chance.uniform(0, PACE) for _ in players])
        polls = watching.result()
        if len(host.page.all("#board li")) != PLAYERS:
            raise Failed("The board does not list every player")
        to_end = host.control("end")
        if not host.page.has(".ceremony"):
            raise Failed("The match did not end")
    tally.report()
    figure("p99", percentile(tally.waits, 99), "ms", at_most=150)
    figure("polls of the board", len(polls), digits=0)
    figure("  the slowest", max(polls), "ms")
    figure("from Start to the board", to_start, "ms", digits=0)
    figure("from End to the result", to_end, "ms", digits=0)


def _enter(port, number, link):
    player = Player(port, f"Player {number}", GAME)
    player.post(link, {})
    player.table = link + "play/"
    return player
