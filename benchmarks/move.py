"""What a move costs the server: CPU against a view that does nothing, queries, the coach."""

import asyncio
import math
import time
from collections import defaultdict
from statistics import fmean, variance

from .browser import GAMES, Failed, crowd
from .processes import Meter
from .report import figure, line
from .stage import serving

TURN = 10  # Requests in a row. Short turns give every case the same share of the machine's moods.
WARM_UP = 5  # Turns, for each player.
KINDS = ("bet", "mid-round", "last")
MODES = {"default": None, "off": "off", "always": "always"}


async def run(options):
    # One worker, or the cases would differ in which worker their sockets had reached.
    with serving(options.database, workers=1, settings="benchmarks.settings") as site:
        players = {mode: await crowd(site.port, len(GAMES), mode) for mode in MODES}
        for mode, setting in MODES.items():
            for player in players[mode]:
                if setting:
                    await player.set_coach(setting)
                for _ in range(WARM_UP * TURN):
                    await player.move()
        server, postgres = await _cpu(site, players, options.seconds)
        await _check_ungraded(players["off"][0])
        queries = await _queries(players["default"][GAMES.index("casino")])

    def mean(costs, case, kind=None):
        return 1000 * fmean(cost for each, cost in costs[case] if kind in (None, each))

    move, nothing = mean(server, "default"), mean(server, "nothing")
    figure("requests measured in each case", len(server["default"]), digits=0)
    figure("server CPU, view that does nothing", nothing, "ms", digits=2)
    figure("server CPU, average move", move, "ms", digits=2)
    for kind in KINDS:
        figure(f"  {kind}", mean(server, "default", kind), "ms", digits=2)
    figure("move / nothing", move / nothing, "×", at_most=3, digits=2)
    if site.postgres_pid:
        theirs = mean(postgres, "default"), mean(postgres, "nothing")
        figure("PostgreSQL's own CPU, view that does nothing", theirs[1], "ms", digits=2)
        figure("PostgreSQL's own CPU, average move", theirs[0], "ms", digits=2)
        ratio = (move + theirs[0]) / (nothing + theirs[1])
        figure("move / nothing, with PostgreSQL's CPU", ratio, "×", digits=2)

    # How many moves end a round is luck, so each case is weighed with the same mix.
    mix = [kind for mode in MODES for kind, _ in server[mode] if kind in KINDS]
    off, default, always = (
        sum(mean(server, mode, kind) * mix.count(kind) for kind in KINDS) / len(mix)
        for mode in ("off", "default", "always")
    )
    figure("server CPU, move with no coach and no grading", off, "ms", digits=2)
    figure("the coach adds, by default", 100 * (default / off - 1), "%", at_most=10)
    figure("the coach adds, always showing values", 100 * (always / off - 1), "%", at_most=10)

    spread = sum(variance(cost for _, cost in server[mode]) for mode in ("off", "default"))
    error = 1000 * math.sqrt(spread / len(server["off"])) / off
    figure("  give or take (two standard errors)", 200 * error, "%")

    for move in ("hit", "split"):
        figure(f"queries, {move} in mid-round", max(queries[move]), at_most=8, digits=0)
    for kind in ("bet", "last"):
        line(f"queries, {kind}", f"{min(queries[kind])} to {max(queries[kind])}")


async def _cpu(site, players, seconds):
    """By case, each request's kind and CPU seconds: the server's, and PostgreSQL's."""
    meters = Meter(site.pid), Meter(site.postgres_pid)
    costs = defaultdict(list), defaultdict(list)
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        for game in range(len(GAMES)):
            for case in ("nothing", *MODES):
                player = players.get(case, players["default"])[game]
                for left in reversed(range(TURN)):
                    if case == "nothing":
                        kind = case
                        await player.request("/nothing/", headers=player.htmx)
                    else:
                        kind = await player.move()
                    if not left:  # The clock of a running thread lags, into the next case's turn.
                        await asyncio.sleep(0.005)
                    for meter, cost in zip(meters, costs, strict=True):
                        cost[case].append((kind, meter.lap()))
    return costs


async def _check_ungraded(player):
    """If the probe no longer took hold, the coach would seem to cost less than it does."""
    graded = (await player.request("/graded/")).text.split()
    if "off" in graded or "always" not in graded:
        raise Failed(f"benchmarks/probes.py should spare just 'off' the grading; graded: {graded}")


async def _queries(player):
    """A split is rare, and matters: it is a move in mid-round that takes a stake."""
    counts = defaultdict(list)
    for played in range(5000):
        if played >= 100 and "split" in counts:
            return counts
        kind = await player.move("Count-Queries: yes\r\n")
        if kind == "mid-round":
            kind = player.chosen
        words = player.reply.headers["queries"].split()
        counts[kind].append(sum(word not in ("BEGIN", "COMMIT") for word in words))
    raise Failed("No split came up")
