"""How long a move at a shared table takes to reach the other players."""

import random
import time
from statistics import fmean

from tests.http_client import together

from .friends import SEATS, following, gather, move
from .players import Failed, sleep_until
from .processes import Meter
from .report import figure, percentile
from .stage import serving

PACE = 3  # Seconds from one move at a table to the next.


def run(options):
    chance, answers, delays, errors = random.Random(0), [], [], []

    def play(friends, first):
        for second in range(0, options.seconds, PACE):
            sleep_until(first + second)
            try:
                answer, arrivals = move(friends)
            except Failed as error:  # If the server lags, the clock deals first.
                errors.append(error)
            else:
                answers.append(answer)
                delays.extend(arrivals)

    with serving(options.database) as site:
        tables = [gather(site.port, number) for number in range(options.tables)]
        for number, friends in enumerate(tables):
            _play_part_of_a_round(friends, turns=number % (SEATS + 1))
        everyone = [friend for friends in tables for friend in friends]
        with following(tables) as streams:
            bytes_before = sum(stream.bytes_read for stream in streams)
            meter, start, own_cpu = Meter(site.pid), time.monotonic(), time.process_time()
            together(play, tables, [start + chance.uniform(0, PACE) for _ in tables])
            took, own_cpu = time.monotonic() - start, time.process_time() - own_cpu
            server_cpu = meter.lap()
            pushed_bytes = sum(stream.bytes_read for stream in streams) - bytes_before
            pushes = sum(friend.pushes for friend in everyone)
        fetched = [len(friend.look().body) for friend in everyone]

    figure("moves", len(answers), digits=0)
    figure("errors", len(errors), digits=0, at_most=0)
    figure("median, until the mover has the answer", percentile(answers, 50), "ms")
    figure("fragments pushed to the others", len(delays), digits=0)
    figure("median, until another player has it", percentile(delays, 50), "ms", at_most=150)
    figure("p99", percentile(delays, 99), "ms", at_most=400)
    figure("a pushed fragment, compressed", pushed_bytes / pushes, "bytes", digits=0)
    figure("a fetched one, without its headers", fmean(fetched), "bytes", digits=0)
    figure("the server's share of one core", 100 * server_cpu / took, "%", digits=0)
    figure("the load generator's share of one core", 100 * own_cpu / took, "%", digits=0)


def _play_part_of_a_round(friends, turns):
    """This warms the server, and spares it a run in which every table bets at the same time."""
    host = friends[0]
    host.press("turn-time", seconds=300)  # While the others get ready.
    for friend in friends:
        friend.click()
    for friend in friends[:turns]:
        friend.poll()
        while friend.page.state == "playing":
            friend.click()
