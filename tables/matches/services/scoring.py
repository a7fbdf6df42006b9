"""How a match that has ended is scored: who gets a place, by chips and by skill."""

from dataclasses import dataclass

from django.core.cache import cache
from django.db.models import Sum

from tables.core.ranking import with_places
from tables.models import Match

KEPT_SECONDS = 60  # A whole class asks at the same moment, and an ended match does not change.


@dataclass
class MatchScore:
    player_id: int
    chips: int
    rounds: int
    placed: bool
    removed: bool
    first_bets: int = 0
    mistake_cost: float = 0
    moves: int = 0
    right_moves: int = 0
    skill: int = 0  # What the mistakes cost for every 100 chips bet. Ranked as it is shown.
    chips_place: int | None = None
    skill_place: int | None = None


def scores_of(match: Match) -> list[MatchScore]:
    """The most chips first, and those without a place last."""
    assert match.ended_at, "Until then, the chips may be secret."
    return cache.get_or_set(f"match:{match.pk}", lambda: _add_up(match), KEPT_SECONDS) or []


def _add_up(match: Match) -> list[MatchScore]:
    scores = {
        entry.player_id: MatchScore(
            entry.player_id, entry.account.balance, entry.rounds_done, entry.placed, entry.removed
        )
        for entry in match.entries.select_related("account").order_by("pk")
        if entry.account
    }
    totals = match.bets.skills().annotate(
        first_bets=Sum("amount"), cost=Sum("mistake_cost"), right=Sum("unaided_right")
    )
    columns = ("player", "skill", "unaided_moves", "right", "first_bets", "cost")
    for player_id, skill, moves, right, first_bets, cost in totals.values_list(*columns):
        score = scores[player_id]
        score.skill, score.moves, score.right_moves = round(skill * 100_00), moves, right
        score.first_bets, score.mistake_cost = int(first_bets), cost
    _give_places([score for score in scores.values() if score.placed and score.first_bets])
    return sorted(scores.values(), key=lambda score: (not score.chips_place, -score.chips))


def _give_places(scores: list[MatchScore]) -> None:
    for place, score in with_places(scores, key=lambda score: -score.chips):
        score.chips_place = place
    for place, score in with_places(scores, key=lambda score: score.skill):
        score.skill_place = place
