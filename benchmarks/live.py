"""How long a move at a shared table takes to reach the other players."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.http_client import Stream, together

from .friends import SEATS, gather
from .players import Failed, sleep_until
from .processes import Meter
from .report import figure, percentile
from .stage import serving

PACE = 3  # Seconds from one move at a table to the next.


def run(options):
    chance, answers, delays, errors = random.Random(0), [], [], []

    def move(friends):
        mover = next((friend for friend in friends if friend.page.state != "waiting"), None)
        if not mover:
            raise Failed("Nobody has seen the deal yet")
        sent = time.monotonic()
        with mover.busy:
            kind, version = mover.click(), mover.page.version
        answers.append(1000 * (time.monotonic() - sent))
        if kind != "top-up":  # That is none of the table's business.
            others = [friend for friend in friends if friend is not mover]
            delays.extend([1000 * (other.arrival_of(version) - sent) for other in others])

    def play(friends, first):
        for second in range(0, options.seconds, PACE):
            sleep_until(first + second)
            try:
                move(friends)
            except Failed as error:  # If the server lags, the clock deals first.
                errors.append(error)

    with serving(options.database) as site:
        tables = [gather(site.port, number) for number in range(options.tables)]
        for number, friends in enumerate(tables):
            _play_part_of_a_round(friends, turns=number % (SEATS + 1))
        everyone = [friend for friends in tables for friend in friends]
        with ThreadPoolExecutor(len(everyone)) as pool, ExitStack() as streams:
            following = []
            for friend in everyone:
                stream = streams.enter_context(Stream(friend))
                friend.poll()
                following.append(pool.submit(friend.follow, stream))

            meter, start, own_cpu = Meter(site.pid), time.monotonic(), time.process_time()
            together(play, tables, [start + chance.uniform(0, PACE) for _ in tables])
            took, own_cpu = time.monotonic() - start, time.process_time() - own_cpu
            server_cpu = meter.lap()
            if ended := [follower for follower in following if follower.done()]:
                raise Failed("An event stream ended early") from ended[0].exception()

    figure("moves", len(answers), digits=0)
    figure("errors", len(errors), digits=0, at_most=0)
    figure("median, until the mover has the answer", percentile(answers, 50), "ms")
    figure("fragments fetched by the others", len(delays), digits=0)
    figure("median, until another player has it", percentile(delays, 50), "ms", at_most=150)
    figure("p99", percentile(delays, 99), "ms", at_most=400)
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
