"""The coach from cold, on one thread, against a plain memoised recursion of `classic`."""

import os
import statistics
import time
import tracemalloc

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

from tables.coach.analysis import Analysis
from tables.engine import PRESETS
from tests.coach.plain import Plain


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def main():
    baseline = seconds(Plain(PRESETS["classic"]).expected_return)
    print(f"plain recursion, classic: {baseline:.1f} s")
    for name in ("classic", "casino"):

        def analyse(rules=PRESETS[name]):
            return Analysis(rules).expected_return()  # A new Analysis shares nothing with the last.

        first, *again = [seconds(analyse) for _ in range(8)]
        tracemalloc.start()
        analyse()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(
            f"{name}: first run {first * 1000:.0f} ms, {baseline / first:.0f} times faster; "
            f"median of 7 more {statistics.median(again) * 1000:.0f} ms; peak {peak / 1e6:.0f} MB"
        )


if __name__ == "__main__":
    main()
