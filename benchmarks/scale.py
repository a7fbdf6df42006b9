"""The same pages on two sites, one with ten times the rounds of the other."""

import time
from functools import partial
from statistics import fmean, median

from tests.http_client import together

from .players import GAMES, Failed, Player, crowd
from .processes import Meter, forget_peak, peak_megabytes
from .report import figure, line
from .stage import serving

SAMPLE = 100  # Real rounds of each game, which are then copied.
GAME = "casino"  # All of the regular's rounds are in one game: the worst case for its statistics.
PAGES = {
    "first history page": "/history/",
    "statistics page": f"/games/{GAME}/statistics/",
    "winnings, this week": f"/games/{GAME}/leaderboard/",
    "winnings, all time": f"/games/{GAME}/leaderboard/?period=all",
    "skill, this week": f"/games/{GAME}/leaderboard/?by=skill",
    "skill, all time": f"/games/{GAME}/leaderboard/?by=skill&period=all",
    "train": f"/games/{GAME}/train/",
    "what you know": f"/games/{GAME}/progress/",
    "practice": f"/games/{GAME}/practice/",
    "practice: my mistakes": f"/games/{GAME}/practice/?drill=mistakes",
    "history, filtered": "/history/?result=won",
    "statement": "/statement/",
    "front page": "/",
    "admin: front page": "/admin/",
    "admin: players": "/admin/tables/player/",
    "admin: accounts": "/admin/tables/account/",
    "admin: bets": "/admin/tables/bet/",
    "admin: the regular's bets": "/admin/tables/bet/?q=Regular",
    "admin: bets, a filter that finds none": "/admin/tables/bet/?result__exact=void",
    "admin: transfers": "/admin/tables/transfer/",
    "admin: the regular's transfers": "/admin/tables/transfer/?q=Regular",
    "admin: transfers, a filter that finds none": "/admin/tables/transfer/?kind__exact=debit",
}
TARGETS = {"move": 1.5, "first history page": 1.5}


def run(options):
    sizes = options.rounds // 10, options.rounds
    own = [size * options.share // 100 for size in sizes]
    with serving(options.database, workers=1) as small, serving(options.database, workers=1) as big:
        start = time.monotonic()
        regulars = together(fill, (small, big), sizes, own)
        figure("filling both sites", time.monotonic() - start, "s", digits=0)
        line("rounds stored", _pair(sizes, ",d"))
        line("of them the regular's", _pair(own, ",d"))
        compare = partial(_compare, regulars, Meter(big.pid))
        compare("move", Player.click, options.seconds / 4, fmean)
        for name, path in PAGES.items():
            seconds = options.seconds / (10 if name in TARGETS else 40)
            compare(name, lambda player, to=path: player.get(to), seconds)
        for path in ("/history.csv", "/history.json"):
            exports = together(_export, (small, big), regulars, (path, path))
            seconds, lengths, growth, peaks = zip(*exports, strict=True)
            line(f"{path}: time", f"{_pair(seconds)} s")
            line(f"{path}: size, unpacked", f"{_pair(lengths)} MB")
            line(f"{path}: the worker grows by", f"{_pair(growth)} MB")
            figure(f"{path}: the worker's peak", max(peaks), "MB", at_most=200, digits=0)


def fill(site, rounds, own):
    """Store so many rounds. Returns the player who has `own` of them."""
    for player in crowd(site.port, len(GAMES), "Sample"):
        played = 0
        while played < SAMPLE:
            played += player.click() != "top-up" and player.page.state != "playing"
    regular = Player(site.port, "Regular", GAME)
    site.run_module("benchmarks.fill", str(rounds), "Regular", str(own))
    regular.look()
    if f"{own} rounds played" not in " ".join(regular.page.text.split()):
        raise Failed("The regular's rounds are missing")
    return regular


def _compare(players, meter, name, request, seconds, average=median):
    """Time on the clock, so that waiting for the database counts. The sites take turns.

    The big site's CPU time is given too. Its most is that of a page with nothing cached.
    """
    times, cpu = [[] for _ in players], []
    end = time.monotonic() + seconds
    meter.lap()
    while time.monotonic() < end or len(times[0]) < 4:
        for player, taken in zip(players, times, strict=True):
            start = time.perf_counter()
            request(player)
            taken.append(1000 * (time.perf_counter() - start))
        cpu.append(1000 * meter.lap())
    warm = 1 + len(cpu) // 10
    small, big = (average(taken[warm:]) for taken in times)
    remark = f"{big / small:.1f} ×, CPU {average(cpu[warm:]):.0f} ms, at most {max(cpu):.0f}"
    line(name, f"{_pair((small, big))} ms", remark)
    if name in TARGETS:
        figure("  big / small", big / small, "×", at_most=TARGETS[name], digits=2)


def _export(site, player, path):
    (worker,) = site.worker_pids()
    forget_peak(worker)
    before, start = peak_megabytes(worker), time.monotonic()
    reply = download(player, path)
    seconds, peak = time.monotonic() - start, peak_megabytes(worker)
    return seconds, len(reply.text.encode()) / 1e6, peak - before, peak


def download(player, path):
    with player.tab(patience=600) as tab:
        reply = tab.get(path)
    if reply.status != 200:
        raise Failed(f"{path}: status {reply.status}")
    return reply


def _pair(values, style=",.1f"):
    return " → ".join(format(value, style) for value in values)
