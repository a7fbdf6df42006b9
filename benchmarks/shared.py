"""Shared tables: latency with 20 tables of 5, and the cost of a poll that finds nothing new."""

import asyncio
import random
import time

from .browser import GAMES, Failed, Player
from .load import Tally
from .processes import Meter
from .report import figure, percentile
from .stage import serving

TABLES, SEATS = 20, 5
WARM_UP = 3  # Seconds of play that are not counted.
TURN = 20


class Friend(Player):
    async def poll(self, expect=(200, 204)):
        address = self.page.table["data-poll"]
        reply = await self.request(address, headers="HX-Request: true\r\n", expect=expect)
        if reply.status == 200:
            self._see(reply)
        return reply.status


async def gather(port, number):
    game = GAMES[number % len(GAMES)]
    friends = [await Friend.join(port, f"Friend {number} {n}", game) for n in range(SEATS)]
    form = friends[0].page.fields | {"game": game, "seats": SEATS}
    table = (await friends[0].request("/tables/new/", form, expect=302)).headers["location"]
    for friend in friends:
        friend.table = table
        await friend.post(table + "sit/", {})
    return friends


async def run(options):
    await _latency(options)
    await _unchanged_poll(options)


async def _latency(options):
    """Everyone polls once a second, and bets or moves as soon as the table lets them."""
    chance, moves, polls, statuses = random.Random(0), Tally(), [], []

    async def play(friend, first):
        for second in range(-WARM_UP, options.seconds):
            await asyncio.sleep(first + second - time.monotonic())
            status = await friend.poll()
            if second >= 0:
                polls.append(1000 * (time.monotonic() - first - second))
                statuses.append(status)
            if friend.state != "waiting":
                await (moves if second >= 0 else Tally()).move(friend, since=time.monotonic())

    with serving(options.database) as site:
        friends = [each for number in range(TABLES) for each in await gather(site.port, number)]
        start = time.monotonic() + WARM_UP
        await asyncio.gather(*(play(friend, start + chance.random()) for friend in friends))
    moves.report()
    figure("p99, moves", percentile(moves.waits, 99), "ms", at_most=150)
    figure("polls", len(polls), digits=0)
    figure("  of which found a change", 100 * statuses.count(200) / len(polls), "%", digits=0)
    figure("p99, polls", percentile(polls, 99), "ms", at_most=150)


async def _unchanged_poll(options):
    with serving(options.database, workers=1, settings="benchmarks.settings") as site:
        friend = (await gather(site.port, 0))[-1]
        cases = {
            "nothing": lambda: friend.request("/nothing/", headers="HX-Request: true\r\n"),
            "poll": lambda: friend.poll(expect=204),
        }
        costs, meter = {name: [] for name in cases}, Meter(site.pid)
        end = time.monotonic() + max(2, options.seconds / 4)
        while time.monotonic() < end:
            for name, send in cases.items():
                for _ in range(TURN):
                    await send()
                await asyncio.sleep(0.005)  # The clock of a running thread lags.
                costs[name].append(meter.lap())
    if len(costs["poll"]) < 2:
        raise Failed("Too few requests got through to compare them")
    nothing, poll = (sum(cost[1:]) for cost in costs.values())  # The first turn warms up.
    figure("unchanged poll / nothing, server CPU", poll / nothing, "×", at_most=1.5, digits=2)
