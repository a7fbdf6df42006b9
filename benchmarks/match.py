"""A full duplicate match, with the board open on the host's screen."""

import asyncio
import random
import time
from urllib.parse import urlencode

from .browser import Failed, Player
from .load import PACE, WARM_UP, Tally
from .page import Page
from .report import figure, percentile
from .stage import serving

PLAYERS = 200
GAME = "casino"


class Host(Player):
    """Sits out, and watches the board."""

    async def open_match(self):
        self.token = {"csrfmiddlewaretoken": self.page.csrf_token}
        form = self.token | {"game": GAME, "mode": "duplicate", "rounds": 50, "sit_out": "on"}
        self.link = (await self.request("/matches/new/", form, expect=302)).headers["location"]

    async def press(self, action):
        """Returns the milliseconds until the page that follows has come."""
        start = time.monotonic()
        await self.request(f"{self.link}{action}/", self.token, expect=302)
        self.board = Page((await self.request(self.link)).text)
        return 1000 * (time.monotonic() - start)

    async def watch(self, until):
        """Returns the milliseconds of each poll."""
        waits = []
        while time.monotonic() < until:
            address, seconds, fields = self.board.poll
            await asyncio.sleep(seconds)
            start = time.monotonic()
            reply = await self.request(
                f"{address}?{urlencode(fields)}", headers="HX-Request: true\r\n", expect=(200, 204)
            )
            waits.append(1000 * (time.monotonic() - start))
            if reply.status == 200:
                self.board = Page(reply.text)
        return waits


async def run(options):
    tally, chance = Tally(), random.Random(0)

    async def play(player, first):
        for second in range(0, options.seconds, PACE):
            await asyncio.sleep(first + second - time.monotonic())
            if player.page.actions:  # Else they have finished.
                await tally.move(player, since=first + second)

    with serving(options.database) as site:
        host = await Host.join(site.port, "Host", GAME)
        await host.open_match()
        players = [await _enter(site.port, number, host.link) for number in range(PLAYERS)]
        to_start = await host.press("start")
        await asyncio.gather(*(player.look() for player in players))
        for _ in range(WARM_UP):
            await asyncio.gather(*(player.move() for player in players))

        start = time.monotonic()
        polls, *_ = await asyncio.gather(
            host.watch(until=start + options.seconds),
            *(play(player, start + chance.uniform(0, PACE)) for player in players),
        )
        if len(host.board.html.css("#board li")) != PLAYERS:
            raise Failed("The board does not list every player")
        to_end = await host.press("end")
        if not host.board.html.css_first(".ceremony"):
            raise Failed("The match did not end")
    tally.report()
    figure("p99", percentile(tally.waits, 99), "ms", at_most=150)
    figure("polls of the board", len(polls), digits=0)
    figure("  the slowest", max(polls), "ms")
    figure("from Start to the board", to_start, "ms", digits=0)
    figure("from End to the result", to_end, "ms", digits=0)


async def _enter(port, number, link):
    player = await Player.join(port, f"Player {number}", GAME)
    await player.request(link, {"csrfmiddlewaretoken": player.page.csrf_token}, expect=302)
    player.table = link + "play/"
    return player
