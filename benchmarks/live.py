"""How long a move at a shared table takes to reach the other players."""

import asyncio
import random
import time

from .browser import PATIENCE, Failed
from .friends import SEATS, gather
from .processes import Meter
from .report import figure, percentile
from .stage import serving

PACE = 3  # Seconds from one move at a table to the next.


async def run(options):
    chance, answers, delays, errors = random.Random(0), [], [], []

    async def move(friends):
        mover = next((friend for friend in friends if friend.state != "waiting"), None)
        if not mover:
            raise Failed("Nobody has seen the deal yet")
        sent = time.monotonic()
        async with mover.busy:
            kind = await mover.move()
        answers.append(1000 * (time.monotonic() - sent))
        if kind != "top-up":  # That is none of the table's business.
            others = [friend for friend in friends if friend is not mover]
            delays.extend(1000 * (at - sent) for at in await _arrivals(others, mover.version))

    async def play(friends, first):
        for second in range(0, options.seconds, PACE):
            await asyncio.sleep(first + second - time.monotonic())
            try:
                await move(friends)
            except (Failed, TimeoutError) as error:  # If the server lags, the clock deals first.
                errors.append(error)

    with serving(options.database) as site:
        tables = [await gather(site.port, number) for number in range(options.tables)]
        for number, friends in enumerate(tables):
            await _play_part_of_a_round(friends, turns=number % (SEATS + 1))
        streams = {friend: await friend.open_stream() for friends in tables for friend in friends}
        for friend in streams:
            await friend.poll()

        meter, start, own_cpu = Meter(site.pid), time.monotonic(), time.process_time()
        async with asyncio.TaskGroup() as tasks:
            following = [tasks.create_task(each.follow(streams[each])) for each in streams]
            await asyncio.gather(*(play(each, start + chance.uniform(0, PACE)) for each in tables))
            for task in following:
                task.cancel()
        took, own_cpu = time.monotonic() - start, time.process_time() - own_cpu
        server_cpu = meter.lap()

    figure("moves", len(answers), digits=0)
    figure("errors", len(errors), digits=0, at_most=0)
    figure("median, until the mover has the answer", percentile(answers, 50), "ms")
    figure("fragments fetched by the others", len(delays), digits=0)
    figure("median, until another player has it", percentile(delays, 50), "ms", at_most=150)
    figure("p99", percentile(delays, 99), "ms", at_most=400)
    figure("the server's share of one core", 100 * server_cpu / took, "%", digits=0)
    figure("the load generator's share of one core", 100 * own_cpu / took, "%", digits=0)


async def _play_part_of_a_round(friends, turns):
    """This warms the server, and spares it a run in which every table bets at the same time."""
    host = friends[0]
    await host.post(host.table + "turn-time/", {"seconds": 300})  # While the others get ready.
    for friend in friends:
        await friend.move()
    for friend in friends[:turns]:
        await friend.poll()
        while friend.state == "playing":
            await friend.move()


async def _arrivals(friends, version):
    async with asyncio.timeout(PATIENCE):
        return [await friend.arrival_of(version) for friend in friends]
