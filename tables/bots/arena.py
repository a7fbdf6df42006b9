"""Racing bots on the same seeds, each in a process of its own and one on each core.

This is no sandbox: a bot's file can do whatever the user who runs it can.
"""

import multiprocessing
import os
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import wait
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from . import arena_rounds
from .arena_rounds import SECONDS_TO_DECIDE, SECONDS_TO_LOAD, Race, Report, Tally
from .loading import place

OnProgress = Callable[[int, list[str]], object]  # Gets the rounds done, and who is playing.
SECONDS_BETWEEN_LOOKS = 0.05


@dataclass
class Result:
    source: str
    tally: Tally
    report: Report

    @property
    def name(self) -> str:
        return Path(self.source).stem

    @property
    def skill(self) -> float | None:
        """The mean cost of mistakes, for each unit of first bet. 0 is flawless."""
        return self.tally.cost_in_bets / self.tally.rounds if self.tally.rounds else None


class Runner:
    """A bot's process, which starts at once."""

    def __init__(self, context: Any, source: str, race: Race, stack_file: Path) -> None:
        self.source, self.stack_file, self.tally = source, stack_file, context.RawValue(Tally)
        stack_file.touch()
        self.reports, sender = context.Pipe(duplex=False)
        arguments = (source, race, self.tally, sender, str(stack_file))
        self.process = context.Process(target=arena_rounds.run, args=arguments)
        self.process.start()
        sender.close()

    def report(self) -> Report | None:
        """None while the bot plays on. A bot that is past its time is stopped."""
        if self.reports.poll():
            with suppress(EOFError):
                report: Report = self.reports.recv()
                return report
            return Report(f"{self.source}: it exited or crashed")
        now = time.monotonic()  # Before the deadline is read, which moves on with each decision.
        if not 0 < self.tally.deadline < now:
            return None
        self.process.terminate()
        self.process.join(1)
        line = re.search(
            rf'{re.escape(Path(self.source).name)}", line (\d+)', self.stack_file.read_text()
        )
        limits = f"{SECONDS_TO_DECIDE} second for a decision, or {SECONDS_TO_LOAD} to load"
        return Report(
            f"{place(self.source, int(line[1]) if line else None)}: it took over {limits}"
        )

    def stop(self) -> None:
        """Also ends a bot that has finished, but left a thread running."""
        self.process.kill()
        self.process.join()
        self.reports.close()


def run(sources: Sequence[str], race: Race, on_progress: OnProgress) -> list[Result]:
    """The most skilful first, and those that failed last."""
    context, cores = _context(), os.cpu_count() or 1
    waiting, running, results = list(enumerate(sources)), dict[int, Runner](), {}
    with TemporaryDirectory() as folder:
        try:
            while waiting or running:
                while waiting and len(running) < cores:
                    index, source = waiting.pop(0)
                    running[index] = Runner(context, source, race, Path(folder, str(index)))
                wait([runner.reports for runner in running.values()], SECONDS_BETWEEN_LOOKS)
                for index, runner in list(running.items()):
                    if report := runner.report():
                        running.pop(index).stop()
                        results[index] = Result(runner.source, runner.tally, report)
                under_way = sum(runner.tally.rounds for runner in running.values())
                playing = [runner.source for runner in running.values()]
                on_progress(len(results) * race.rounds + under_way, playing)
        finally:
            for runner in running.values():
                runner.stop()
    in_order = [results[index] for index in sorted(results)]
    return sorted(in_order, key=lambda result: (bool(result.report.error), result.skill or 0))


def _context() -> Any:
    """New processes that inherit nothing of this one, and that order a set in the same way."""
    os.environ["PYTHONHASHSEED"] = "0"
    os.environ["PYTHONSAFEPATH"] = "1"  # Or a bot named random.py would replace Python's module.
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([arena_rounds.__name__])  # So that NumPy is loaded only once.
    return context
