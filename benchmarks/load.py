"""Many players at once, each at a table of their own."""

import random
import time
from collections import Counter
from contextlib import suppress

from tests.http_client import together

from .players import Failed, Player, crowd, sleep_until
from .processes import peak_megabytes
from .report import figure, line, percentile
from .stage import serving

WARM_UP = 5  # Moves, for each player.
PACED_PLAYERS = 300
PACE = 5  # Seconds from one move of a player to the next.


class Tally:
    def __init__(self):
        self.waits = []  # In milliseconds.
        self.errors = []

    def move(self, player, since):
        try:
            player.click()
        except Failed as error:
            self.errors.append(str(error).removeprefix(player.table))
            with suppress(Failed):
                player.look()
        self.waits.append(1000 * (time.monotonic() - since))

    def report(self):
        figure("moves", len(self.waits), digits=0)
        figure("errors", len(self.errors), at_most=0, digits=0)
        for error, count in Counter(self.errors).most_common(3):
            line(f"  {error}", count)
        figure("median", percentile(self.waits, 50), "ms")


def paced(options):
    """Each player moves at a steady pace. A late start counts as waiting."""
    tally, chance = Tally(), random.Random(0)

    def play(player, first):
        for second in range(0, options.seconds, PACE):
            sleep_until(first + second)
            tally.move(player, since=first + second)

    with serving(options.database) as site:
        players = warm_crowd(site, PACED_PLAYERS)
        start = time.monotonic()
        together(play, players, [start + chance.uniform(0, PACE) for _ in players])
    tally.report()
    figure("p99", percentile(tally.waits, 99), "ms", at_most=100)


def flat(options):
    """50 players move again as soon as they have their answer."""
    tally = Tally()

    def play(player, end):
        while (now := time.monotonic()) < end:
            tally.move(player, since=now)

    with serving(options.database) as site:
        players = warm_crowd(site, 50)
        start, own_cpu = time.monotonic(), time.process_time()
        together(lambda player: play(player, start + options.seconds), players)
        took, own_cpu = time.monotonic() - start, time.process_time() - own_cpu
        peaks = [peak_megabytes(worker) for worker in site.worker_pids()]
    tally.report()
    median, p99 = percentile(tally.waits, 50), percentile(tally.waits, 99)
    figure("p99", p99, "ms")
    figure("p99 / median", p99 / median, "×", at_most=3, digits=2)
    figure("moves a second", len(tally.waits) / took, digits=0)
    for number, peak in enumerate(peaks, 1):
        figure(f"peak memory, worker {number}", peak, "MB", at_most=200, digits=0)
    figure("the load generator's share of one core", 100 * own_cpu / took, "%", digits=0)


def warm_crowd(site, count):
    players = crowd(site.port, count)
    for _ in range(WARM_UP):
        together(Player.click, players)
    return players
