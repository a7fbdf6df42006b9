"""What a plan costs once its game's strategy is stored: server CPU for the whole page."""

import time
from statistics import fmean

from tests.http_client import Client

from .players import Failed
from .processes import Meter
from .report import figure
from .stage import serving

SPREAD = "at0=10&at1=20&at2=40&at3=80&at4=120"
PLANS = {
    "flat bets at casino": "game=casino",
    "flat bets at 17+4": "game=17-und-4",
    "a spread at shoe": f"game=shoe&{SPREAD}",
}


def run(options):
    with serving(options.database, workers=1) as site, Client(site.port) as client:
        meter = Meter(site.pid)
        for name, query in PLANS.items():
            client.get(f"/planner/?{query}")  # It stores the strategy, and loads the templates.
            time.sleep(0.005)
            meter.lap()
            costs = []
            for number in range(28):  # Each is a new plan.
                page = client.get(f"/planner/?{query}&players={number % 7 + 1}&hours={number + 1}")
                if "Nine trips" not in page.text and "nine trips" not in page.text:
                    raise Failed(f"{name}: the page has no answer")
                time.sleep(0.005)  # The clock of a running thread lags.
                costs.append(1000 * meter.lap())
            figure(f"{name}: mean", fmean(costs), "ms", at_most=50)
            figure("  the slowest", max(costs), "ms", at_most=50)
