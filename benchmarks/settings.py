"""The site's own settings, plus the probes that the `move` benchmark needs."""

from blackjack_site.settings import *  # noqa: F403
from blackjack_site.settings import MIDDLEWARE

MIDDLEWARE = ["benchmarks.probes.count_queries", *MIDDLEWARE]
ROOT_URLCONF = "benchmarks.probes"
