"""What six computer players add to a move: server CPU against a move alone in the same game."""

import time
from collections import defaultdict
from statistics import fmean

from .move import KINDS, TURN, WARM_UP
from .players import Failed, Player
from .processes import Meter
from .report import figure
from .stage import serving

GAMES = ("casino", "shoe", "17-und-4")
COMPUTERS = 6


def run(options):
    with serving(options.database, workers=1) as site:
        players = {
            (game, computers): _seated(site.port, game, computers)
            for game in GAMES
            for computers in (0, COMPUTERS)
        }
        meter, costs = Meter(site.pid), defaultdict(list)
        end = time.monotonic() + options.seconds
        while time.monotonic() < end:
            for case, player in players.items():
                for _ in range(TURN):
                    kind = player.click()
                    time.sleep(0.005)  # The clock of a running thread lags.
                    costs[case].append((kind, meter.lap()))

    def mean(case, kinds=KINDS):
        return 1000 * fmean(cost for kind, cost in costs[case] if kind in kinds)

    figure("requests measured in each case", len(costs[GAMES[0], 0]), digits=0)
    for game in GAMES:
        alone, full = (game, 0), (game, COMPUTERS)
        figure(f"server CPU, average move alone at {game}", mean(alone), "ms", digits=2)
        figure("  with six computer players", mean(full), "ms", digits=2)
        figure("  the second / the first", mean(full) / mean(alone), "×", at_most=2, digits=2)
        bets = mean(full, ["bet"]) / mean(alone, ["bet"])
        figure("  the same for bets", bets, "×", at_most=2, digits=2)


def _seated(port, game, computers):
    player = Player(port, f"{game} {computers}", game)
    player.press("computers", computers=computers)
    for _ in range(WARM_UP * TURN):
        player.click()
    while player.page.state != "playing":
        player.click()
    if (drawn := len(player.page.all("[data-computer]"))) != computers:
        raise Failed(f"{game}: {drawn} computer players are drawn, not {computers}")
    return player
