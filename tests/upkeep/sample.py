"""Keeps a small backup of this release, which every later one must restore.

Run `python -m tests.upkeep.sample` before a release. Never change the file of a past one.
"""

import tempfile
from importlib.metadata import version
from pathlib import Path

from .sites import Site

if __name__ == "__main__":
    file = Path(__file__).with_name(f"{version('blackjack-site')}.backup")
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        site.do("fill")
        site.run("backup", file, "--replace")
    print(file)
