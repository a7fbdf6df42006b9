"""What a move costs the server: CPU against a view that does nothing, queries, the coach."""

import math
import time
from collections import defaultdict
from statistics import fmean, variance

from .players import GAMES, ChartPlayer, Failed, OffChartPlayer, crowd
from .processes import Meter
from .report import figure, line
from .stage import serving

TURN = 10  # Requests in a row. Short turns give every case the same share of the machine's moods.
WARM_UP = 5  # Turns, for each player.
KINDS = ("bet", "mid-round", "last")
MOST_QUERIES = {"hit": 5, "bet": 8, "last move": 10}
RARE_CASES = {("hit", "hit"), ("split", "split"), ("bet", "blackjack"), ("last move", "double")}
MODES = {"default": None, "off": "off", "always": "always"}
SHOE_CASES = {  # Who plays, and the coach's setting.
    "by the chart": (ChartPlayer, None),
    "against the chart": (OffChartPlayer, None),
    "with values shown": (ChartPlayer, "always"),
}


def run(options):
    # One worker, or the cases would differ in which worker their sockets had reached.
    with serving(options.database, workers=1, settings="benchmarks.settings") as site:
        players = {mode: crowd(site.port, len(GAMES), mode) for mode in MODES}
        for mode, setting in MODES.items():
            for player in players[mode]:
                if setting:
                    player.press("coach", coach=setting)
                for _ in range(WARM_UP * TURN):
                    player.click()
        server, postgres = _cpu(site, players, options.seconds)
        _check_ungraded(players["off"][0])
        queries = _queries(players["default"][GAMES.index("casino")])
        in_shoe = _shoe_cpu(site, options.seconds)

    def mean(costs, case, kind=None):
        return 1000 * fmean(cost for each, cost in costs[case] if kind in (None, each))

    move, nothing = mean(server, "default"), mean(server, "nothing")
    figure("requests measured in each case", len(server["default"]), digits=0)
    figure("server CPU, view that does nothing", nothing, "ms", digits=2)
    figure("server CPU, average move", move, "ms", digits=2)
    for kind in KINDS:
        figure(f"  {kind}", mean(server, "default", kind), "ms", digits=2)
    figure("move / nothing", move / nothing, "×", at_most=3.3, digits=2)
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

    for case in SHOE_CASES:
        casino, shoe = (1000 * fmean(in_shoe[case, game]) for game in ("casino", "shoe"))
        figure(f"server CPU, decision in a shoe {case}", shoe, "ms", digits=2)
        most = 1.5 if case == "by the chart" else None
        figure("  / the same at casino", shoe / casino, "×", at_most=most, digits=2)

    for kind, cases in sorted(queries.items()):
        most = max(max(counts) for counts in cases.values())
        figure(f"most queries, {kind}", most, at_most=MOST_QUERIES.get(kind), digits=0)
        if len(cases) > 1:
            for case, counts in sorted(cases.items()):
                line(f"  {case}", f"{min(counts)} to {max(counts)}")


def _cpu(site, players, seconds):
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
                        player.get("/nothing/", htmx=True)
                    else:
                        kind = player.click()
                    if not left:  # The clock of a running thread lags, into the next case's turn.
                        time.sleep(0.005)
                    for meter, cost in zip(meters, costs, strict=True):
                        cost[case].append((kind, meter.lap()))
    return costs


def _shoe_cpu(site, seconds):
    """By case and game, the server's CPU seconds for each click that is a decision."""
    players = {}
    for case, (kind, setting) in SHOE_CASES.items():
        for game in ("casino", "shoe"):
            player = players[case, game] = kind(site.port, f"{game} {len(players)}", game)
            if setting:
                player.press("coach", coach=setting)
            for _ in range(WARM_UP * TURN):
                player.click()
    meter, costs = Meter(site.pid), defaultdict(list)
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        for case, player in players.items():
            for _ in range(TURN):
                kind = player.click()
                time.sleep(0.005)  # The clock of a running thread lags.
                cost = meter.lap()
                if kind in ("mid-round", "last"):
                    costs[case].append(cost)
    return costs


def _check_ungraded(player):
    """If the probe no longer took hold, the coach would seem to cost less than it does."""
    graded = player.get("/graded/").text.split()
    if "off" in graded or "always" not in graded:
        raise Failed(f"benchmarks/probes.py should spare just 'off' the grading; graded: {graded}")


def _queries(player):
    """The counts by kind of move, and by case within it. It plays on until the rare ones came."""
    counts = defaultdict(lambda: defaultdict(list))
    player.headers["Count-Queries"] = "yes"
    for _ in range(5000):
        kind = case = player.click()
        if kind == "mid-round":
            kind = case = player.chosen
        elif kind == "last":
            kind, case = "last move", player.chosen
        elif kind == "bet":
            case = "play goes on" if player.page.state == "playing" else "blackjack"
        words = player.page.headers["queries"].split()
        counts[kind][case].append(sum(word not in ("BEGIN", "COMMIT") for word in words))
        if (
            {"hit", "split"} <= counts.keys()
            and len(counts["bet"]) == 2
            and "double" in counts["last move"]
        ):
            return counts
    raise Failed("A hit, a split, a double or a blackjack never came up")
