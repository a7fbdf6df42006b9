"""Working out a game's strategy before anyone plays it, so that no move has to."""

import threading

from tables.core.faults import coach_may_fail
from tables.models import HouseRules, StoredStrategy
from tables.models.strategies import rules_key

_one_at_a_time = threading.Lock()  # Requests for the same game then share one result.


def prepare(game: HouseRules) -> None:
    """Store `game.strategy`, unless that is done. It can take seconds, so hold no lock."""
    key = rules_key(game.rules)
    if StoredStrategy.objects.filter(game=game, rules=key).exists():
        return
    with coach_may_fail():
        with _one_at_a_time:
            figures = game.strategy.to_json()
        StoredStrategy.objects.update_or_create(
            game=game, defaults={"rules": key, "figures": figures}
        )
