"""A class of 30 bots: in the arena, and at full speed on a site beside one person."""

import json
import random
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode

from tables.bots import remote
from tables.bots.loading import Bot
from tests.live.site import MANAGE, environment

from .load import Tally
from .players import Failed, Player
from .report import figure, percentile
from .stage import serving

BOTS, ROUNDS = 30, 5000
PAUSE = 0.1  # Seconds between the person's moves.
PUPILS_BOT = """
def move(view):
    if "decline" in view.moves:
        return "decline"
    if "double" in view.moves and view.total == {double}:
        return "double"
    return "hit" if view.total < {goal} else "stand"
"""


def arena(options):
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"bot{number}.py") for number in range(BOTS)]
        for number, file in enumerate(files):
            file.write_text(PUPILS_BOT.format(double=8 + number % 5, goal=12 + number % 7))
        command = [*MANAGE, "arena", "casino", *files, "--rounds", str(ROUNDS), "--json"]
        start = time.monotonic()
        printed = subprocess.check_output(command, env=environment(BLACKJACK_DATA_DIR=folder))
    took = time.monotonic() - start
    if [bot["rounds"] for bot in json.loads(printed)["bots"]] != [ROUNDS] * BOTS:
        raise Failed("Not every bot has played every round")
    figure(f"{BOTS} bots, {ROUNDS:,} rounds of casino each", took, "s", at_most=60)


def api(options):
    tally, chance = Tally(), random.Random(0)
    with serving(options.database) as site, ThreadPoolExecutor(BOTS) as threads:
        owners = [Player(site.port, f"Pupil {number}", "casino") for number in range(BOTS)]
        tokens = [_token(owner) for owner in owners]
        for _move in range(20):
            owners[0].click()
        end = time.monotonic() + options.seconds
        bots = [threads.submit(_play, site.url, token, end) for token in tokens]
        while time.monotonic() < end:
            time.sleep(chance.uniform(0, 2 * PAUSE))
            tally.move(owners[0], since=time.monotonic())
        rounds = sum(bot.result() for bot in bots)
    figure(f"rounds a second, of {BOTS} bots", rounds / options.seconds, digits=0)
    tally.report()
    figure("p99 of a person's move", percentile(tally.waits, 99), "ms", at_most=300)


def _token(owner):
    page = owner.request("/account/bots/", _form(owner, name=f"{owner.name} bot"), expect=[200])
    return page.html.css_first("[data-token]").text()


def _form(owner, **fields):
    return urlencode({"csrfmiddlewaretoken": owner.cookies["csrftoken"], **fields}).encode()


def _play(url, token, end):
    """Returns the rounds played."""
    site = remote.Site(url, token, print)
    bot = Bot("benchmark", _move, None)
    while True:
        seat = site.ask("seats", {"game": "casino"})
        seat = remote.play(site, bot, seat, until=lambda seat: time.monotonic() > end)
        if seat["state"] != "game-over":
            return seat["rounds_done"]


def _move(view):
    return "decline" if "decline" in view.moves else "hit" if view.total < 17 else "stand"
