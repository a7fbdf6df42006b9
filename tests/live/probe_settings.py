"""The site's settings, with the addresses of `probes` and the switches that its tests need."""

import gc
import multiprocessing
import os
import pickle
import resource
from pathlib import Path

from blackjack_site.settings import *  # noqa: F403
from blackjack_site.settings import DATABASES
from blackjack_site.sqlite import base as sqlite
from tables.coach import analysis

ROOT_URLCONF = "tests.live.probes"
gc.set_threshold(100_000)  # Until a worker sets its own: the imports leave no garbage to find.

if file := os.environ.get("PROBE_ANALYSES"):
    _ready, _work_out = pickle.loads(Path(file).read_bytes()), analysis.Analysis

    def _analysis(rules, *part, **options):
        whole_game = not part and not options
        return (whole_game and _ready.get(rules)) or _work_out(rules, *part, **options)

    analysis.Analysis = _analysis
if os.environ.get("PROBE_SHORT_WAITS") and "DATABASE_URL" not in os.environ:
    DATABASES["default"]["OPTIONS"]["timeout"] = 5 / 4  # A quarter of each real wait for a lock.
    sqlite.PATIENCE /= 4
if method := os.environ.get("PROBE_START_METHOD"):
    multiprocessing.set_start_method(method, force=True)
if limits := os.environ.get("PROBE_OPEN_FILES"):
    resource.setrlimit(resource.RLIMIT_NOFILE, tuple(map(int, limits.split())))
if os.environ.get("PROBE_BROKEN_WORKERS"):
    os.register_at_fork(after_in_child=lambda: os._exit(1))
