"""Noting what a player knows of a game's chart."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from tables.coach.spots import Spot
from tables.models import Progress

KEY = ("player_id", "game_id", "shape", "total", "against")


class Answer(NamedTuple):
    player_id: int
    game_id: int
    spot: Spot
    cost: float  # Per unit bet, and 0 if the move was right.


def save(answers: Iterable[Answer]) -> None:
    """Adds the answers to the players' progress, in one query."""
    costs = defaultdict(list)  # After a split, one round can have the same spot twice.
    for answer in answers:
        costs[answer.player_id, answer.game_id, *answer.spot].append(answer.cost)
    # Rows are always locked in the same order, so two tables cannot deadlock.
    Progress.objects.bulk_create(
        [_row(dict(zip(KEY, key, strict=True)), costs[key]) for key in sorted(costs)],
        update_conflicts=True,
        unique_fields=KEY,
        update_fields=["streak", "mistake_cost", "answered_at"],
    )


def _row(key: dict[str, Any], costs: list[float]) -> Progress:
    if any(costs):
        return Progress(**key, streak=0, mistake_cost=max(costs), answered_at=timezone.now())
    stored = Progress.objects.filter(**key)
    return Progress(
        **key,
        streak=Coalesce(Subquery(stored.values("streak")), 0) + len(costs),
        mistake_cost=Coalesce(Subquery(stored.values("mistake_cost")), 0.0),
        answered_at=timezone.now(),
    )
