"""The coach from cold, on one thread, against a plain memoised recursion of `classic`."""

import statistics
import time
import tracemalloc

from tables.coach.analysis import Analysis
from tables.engine import PRESETS
from tests.coach.plain import Plain

from .report import figure

TIMES_FASTER = {"classic": 100, "casino": 6}


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


async def run(options):
    baseline = seconds(Plain(PRESETS["classic"]).expected_return)
    figure("plain recursion, classic", baseline, "s")
    for name, target in TIMES_FASTER.items():

        def analyse(rules=PRESETS[name]):
            return Analysis(rules).expected_return()  # A new Analysis shares nothing with the last.

        first, *again = [seconds(analyse) for _ in range(8)]
        tracemalloc.start()
        analyse()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        figure(f"{name}: first run", first * 1000, "ms", digits=0)
        figure(f"{name}: faster than the recursion", baseline / first, "×", at_least=target)
        figure(f"{name}: median of 7 more", statistics.median(again) * 1000, "ms", digits=0)
        figure(f"{name}: peak memory", peak / 1e6, "MB", at_most=100, digits=0)
