"""Noting what a player knows of a game's chart."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from tables.coach.review import Situation
from tables.coach.spots import Spot
from tables.core import receipts
from tables.core.locking import WriteConflict, lock_open_account
from tables.engine import Move
from tables.models import HouseRules, Player, Progress

KEY = ("player_id", "game_id", "shape", "total", "against")


class Answer(NamedTuple):
    player_id: int
    game_id: int
    spot: Spot
    cost: float  # Per unit bet, and 0 if the move was right.


def record_answer(
    player: Player, game: HouseRules, situation: Situation, move: Move, *, receipt: str = ""
) -> None:
    """An answer in practice. Of those with the same `receipt`, only the first counts."""
    _best, cost = situation.judge(move)
    with suppress(WriteConflict), transaction.atomic():
        if not lock_open_account(player):
            return
        if receipt:
            receipts.write(receipt, player)
        save([Answer(player.pk, game.pk, situation.spot, cost)])
        player.progress.filter(game=game, **situation.spot._asdict()).update(
            practised=F("practised") + 1, practised_right=F("practised_right") + int(not cost)
        )


def save(answers: Iterable[Answer]) -> None:
    """In one query, which adds the rows that are missing and updates the others."""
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
