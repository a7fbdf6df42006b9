import json
from functools import lru_cache

from django.db import models

from tables.coach.strategy import Strategy, work_out
from tables.engine import Rules

STRATEGIES_KEPT = 256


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
    """From the database, if a game with these rules has been prepared."""
    stored = StoredStrategy.objects.filter(rules=rules_key(rules)).first()
    return Strategy.from_json(stored.figures) if stored else work_out(rules)
