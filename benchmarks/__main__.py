"""Measures the site through a real server, and prints each figure beside its target."""

import argparse
import os
import platform
import re
import sys
import time
from importlib.metadata import version
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"  # Before NumPy loads.

from . import (
    bots,
    coach,
    computers,
    live,
    load,
    match,
    move,
    planner,
    scale,
    shared,
    stage,
    stalls,
    streams,
    watched,
    weight,
)

BENCHMARKS = {
    "move": move.run,
    "computers": computers.run,
    "paced": load.paced,
    "flat": load.flat,
    "live": live.run,
    "watched": watched.run,
    "match": match.run,
    "streams": streams.run,
    "shared": shared.run,
    "stalls": stalls.run,
    "scale": scale.run,
    "weight": weight.run,
    "coach": coach.run,
    "planner": planner.run,
    "arena": bots.arena,
    "api": bots.api,
}


def parse():
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help=f"{', '.join(BENCHMARKS)} (default: all)")
    add("--database", choices=["sqlite", "postgres"], default="sqlite")
    add("--seconds", type=int, default=20, metavar="N", help="of each load (default: 20)")
    add("--tables", type=int, default=50, metavar="N", help="for live (default: 50)")
    add("--against", default=watched.RELEASED, metavar="REF", help="a git ref or a checkout's path")
    add("--rounds", type=int, default=1_000_000, metavar="N", help="for scale (default: 1000000)")
    add("--share", type=int, default=10, metavar="N", help="the regular's percentage (default: 10)")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in BENCHMARKS]:
        parser.error(f"no benchmark is called {unknown[0]}; choose from {', '.join(BENCHMARKS)}")
    if options.seconds < 1 or options.rounds < 10_000:
        parser.error("--seconds must be at least 1, and --rounds at least 10000")
    if not 1 <= options.share <= 50:
        parser.error("--share must be from 1 to 50")
    if sys.platform != "linux":
        parser.error("the benchmarks read /proc, so they need Linux")
    return options


def machine(database):
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"{memory:.0f} GB, load {os.getloadavg()[0]:.1f} at the start\n"
        f"Python {platform.python_version()}, Django {version('django')}, "
        f"Granian {version('granian')}, {stage.database_version(database)}"
    )


def main():
    options, start = parse(), time.monotonic()
    print(machine(options.database))
    for name in options.names or BENCHMARKS:
        print(f"\n{name}", flush=True)
        BENCHMARKS[name](options)
    print(f"\n{time.monotonic() - start:.0f} s in all")


if __name__ == "__main__":
    main()
