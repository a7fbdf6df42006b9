"""The site's settings, with the addresses of `probes` and the switches that its tests need."""

import multiprocessing
import os
import resource

from blackjack_site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.live.probes"

if method := os.environ.get("PROBE_START_METHOD"):
    multiprocessing.set_start_method(method, force=True)
if limits := os.environ.get("PROBE_OPEN_FILES"):
    resource.setrlimit(resource.RLIMIT_NOFILE, tuple(map(int, limits.split())))
if os.environ.get("PROBE_BROKEN_WORKERS"):
    os.register_at_fork(after_in_child=lambda: os._exit(1))
