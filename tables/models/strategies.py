import json
from functools import lru_cache
from pathlib import Path

from django.db import models

from tables.coach.strategy import Strategy, work_out
from tables.engine import PRESETS, Rules

STRATEGIES_KEPT = 256
# By `rules_key`. tests/games/test_preset_strategies.py checks and writes it.
PRESET_STRATEGIES = Path(__file__).with_name("preset_strategies.json")


class StoredStrategy(models.Model):
    """A game's chart, indices and edges. They follow from its rules, and are stored for speed."""

    game = models.OneToOneField("HouseRules", models.CASCADE, primary_key=True, related_name="+")
    rules = models.TextField(db_index=True)  # The `rules_key` that the figures are for.
    figures = models.JSONField()

    def __str__(self) -> str:
        return self.rules


def rules_key(rules: Rules) -> str:
    return json.dumps(rules.to_json(), sort_keys=True)


@lru_cache(maxsize=STRATEGIES_KEPT)
def strategy_for(rules: Rules) -> Strategy:
    """Reads it if these rules are a preset's or a prepared game's. Else works it out."""
    if rules in PRESETS.values():
        return Strategy.from_json(json.loads(PRESET_STRATEGIES.read_bytes())[rules_key(rules)])
    stored = StoredStrategy.objects.filter(rules=rules_key(rules)).first()
    return Strategy.from_json(stored.figures) if stored else work_out(rules)
