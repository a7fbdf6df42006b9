"""The coach from cold, on one thread: a whole game against a plain memoised recursion of
`classic`, and one decision in a part-dealt shoe against a whole game."""

import statistics
import time
import tracemalloc
from functools import partial

from tables.coach import expected_return, move_values
from tables.coach.analysis import Analysis
from tables.engine import PRESETS, Deck, Game, Move
from tests.coach.plain import Plain

from .report import figure, percentile

TIMES_FASTER = {"classic": 100, "casino": 6}
DECISIONS = 1000


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def new_decisions(rules):
    """The arguments of `move_values` for the decisions of well-played rounds in new shoes."""
    for seed in map(str, range(DECISIONS)):
        deck = Deck.seeded("benchmark", seed, rules.decks)
        depth = 1 + int(seed) % (52 * rules.decks * rules.penetration // 100)
        seen = [deck.deal_card() for _ in range(depth)]
        game = Game(rules, deck, [100])
        if Move.DECLINE in game.legal_moves():
            game.play(Move.DECLINE)
        while not game.finished:
            player, upcard = game.players[0], game.dealer.hand.cards[0]
            others = [
                card for hand in player.hands if hand is not player.hand for card in hand.cards
            ]
            yield rules, list(player.hand.cards), upcard, seen + others
            values = move_values(rules, player.hand.cards, upcard)
            game.play(max(sorted(game.legal_moves()), key=values.get))


def part_dealt_shoes():
    decisions = list(new_decisions(PRESETS["shoe"]))
    # In turns, so that a change in the machine's speed falls on both.
    whole, times = [], []
    for number, decision in enumerate(decisions):
        if number % 200 == 0:
            whole.append(seconds(lambda: Analysis(PRESETS["casino"]).expected_return()))
        times.append(seconds(partial(move_values, *decision)))
    mean = statistics.fmean(times)
    figure("shoe: a new decision, mean", mean * 1000, "ms", at_most=5)
    figure("shoe: a new decision, p99", percentile(times, 99) * 1000, "ms")
    figure("shoe: faster than all of casino", statistics.median(whole) / mean, "×", at_least=25)
    rules, _, _, seen = decisions[-1]
    edge = seconds(partial(expected_return, rules, seen))
    figure("shoe: the edge of a new shoe", edge * 1000, "ms", digits=0)


def run(options):
    whole_games()
    part_dealt_shoes()


def whole_games():
    baseline = seconds(Plain(PRESETS["classic"]).expected_return)
    figure("plain recursion, classic", baseline, "s")
    for name, target in TIMES_FASTER.items():

        def analyse(rules=PRESETS[name]):
            return Analysis(rules).expected_return()  # Later runs reuse only the lists of hands.

        first, *again = [seconds(analyse) for _ in range(8)]
        tracemalloc.start()
        analyse()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        figure(f"{name}: first run", first * 1000, "ms", digits=0)
        figure(f"{name}: faster than the recursion", baseline / first, "×", at_least=target)
        figure(f"{name}: median of 7 more", statistics.median(again) * 1000, "ms", digits=0)
        figure(f"{name}: peak memory", peak / 1e6, "MB", at_most=100, digits=0)
