"""All server CPU for one move and its four watchers, against another commit's in the same run."""

import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from .friends import following, gather, move
from .players import GAMES
from .processes import Meter
from .report import figure
from .stage import MANAGE, serving

RELEASED = "6c6daf6"
TURN = 4  # Moves at each table, before the other site has its turn.
WARM_UP = 3  # Turns.


def run(options):
    with ExitStack() as stack:
        programs = MANAGE, stack.enter_context(_program_of(options.against))
        ours, theirs = (stack.enter_context(_turns(options.database, each)) for each in programs)
        for _ in range(WARM_UP):
            ours(), theirs()
        costs, end = [], time.monotonic() + options.seconds
        while time.monotonic() < end:
            costs.append((ours(), theirs()))

    moves = len(costs) * TURN * len(GAMES)
    now, before = (1000 * sum(turns) / moves for turns in zip(*costs, strict=True))
    figure("moves on each site", moves, digits=0)
    figure("server CPU, a move and its four watchers", now, "ms")
    figure(f"the same at {options.against}", before, "ms")
    figure("this checkout / that one", now / before, "×", at_most=0.5, digits=2)


@contextmanager
def _turns(database, program):
    """Yields a function that plays one turn, and returns the CPU seconds that it cost."""
    with serving(database, program=program) as site:
        tables = [gather(site.port, number) for number in range(len(GAMES))]
        for host, *_ in tables:
            host.press("turn-time", seconds=300)

        def turn():
            meters = Meter(site.pid), Meter(site.postgres_pid)
            for friends in tables * TURN:
                move(friends)
            time.sleep(0.1)  # Another worker may still be rendering for the last mover.
            return sum(meter.lap() for meter in meters)

        with following(tables):
            yield turn


@contextmanager
def _program_of(ref_or_path):
    """The `manage.py` of a checkout or a commit, with the checkout's own Python if it has one."""
    with tempfile.TemporaryDirectory(prefix="blackjack-benchmark-") as temporary:
        folder = Path(ref_or_path).absolute()
        if not (folder / "manage.py").is_file():
            folder = Path(temporary)
            git = ["git", "-C", Path(__file__).parents[1], "archive", "--end-of-options"]
            archive = subprocess.run([*git, ref_or_path], capture_output=True, check=False)
            if archive.returncode:
                sys.exit(f"--against {ref_or_path} is neither a checkout nor a commit of this one.")
            subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        python = folder / ".venv/bin/python"
        yield [str(python) if python.exists() else sys.executable, str(folder / "manage.py")]
