"""Polling, the fallback for event streams: 20 tables of 5, and a poll that finds nothing new."""

import random
import time

from tests.http_client import together

from .friends import gather
from .load import Tally
from .players import Failed, sleep_until
from .processes import Meter
from .report import figure, percentile
from .stage import serving

TABLES = 20
WARM_UP = 3  # Seconds of play that are not counted.
TURN = 20


def run(options):
    _latency(options)
    _unchanged_poll(options)


def _latency(options):
    """Everyone polls once a second, and bets or moves as soon as the table lets them."""
    chance, moves, polls, statuses = random.Random(0), Tally(), [], []

    def play(friend, first):
        for second in range(-WARM_UP, options.seconds):
            sleep_until(first + second)
            status = friend.poll()
            if second >= 0:
                polls.append(1000 * (time.monotonic() - first - second))
                statuses.append(status)
            if friend.page.state != "waiting":
                (moves if second >= 0 else Tally()).move(friend, since=time.monotonic())

    with serving(options.database) as site:
        friends = [each for number in range(TABLES) for each in gather(site.port, number)]
        start = time.monotonic() + WARM_UP
        together(play, friends, [start + chance.random() for _ in friends])
    moves.report()
    figure("p99, moves", percentile(moves.waits, 99), "ms", at_most=150)
    figure("polls", len(polls), digits=0)
    figure("  of which found a change", 100 * statuses.count(200) / len(polls), "%", digits=0)
    figure("p99, polls", percentile(polls, 99), "ms", at_most=150)


def _unchanged_poll(options):
    with serving(options.database, workers=1, settings="benchmarks.settings") as site:
        friend = gather(site.port, 0)[-1]
        cases = {
            "nothing": lambda: friend.get("/nothing/", htmx=True),
            "poll": lambda: friend.poll(expect=[204]),
        }
        costs, meter = {name: [] for name in cases}, Meter(site.pid)
        end = time.monotonic() + max(2, options.seconds / 4)
        while time.monotonic() < end:
            for name, send in cases.items():
                for _ in range(TURN):
                    send()
                time.sleep(0.005)  # The clock of a running thread lags.
                costs[name].append(meter.lap())
    if len(costs["poll"]) < 2:
        raise Failed("Too few requests got through to compare them")
    nothing, poll = (sum(cost[1:]) for cost in costs.values())  # The first turn warms up.
    figure("unchanged poll / nothing, server CPU", poll / nothing, "×", at_most=1.5, digits=2)
