"""How everyone did in a match that has ended."""

from bisect import bisect_left
from dataclasses import dataclass

from django.core.cache import cache
from django.db.models import Sum

from tables.models import Match, Player

KEPT_SECONDS = 60  # A whole class asks at the same moment, and an ended match does not change.


@dataclass
class Score:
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


def scores_of(match: Match) -> list[Score]:
    """The most chips first, and those without a place last."""
    assert match.ended_at, "Until then, the chips may be secret."
    return cache.get_or_set(f"match:{match.pk}", lambda: _add_up(match), KEPT_SECONDS) or []


def names_in(match: Match) -> dict[int, str]:
    """Never cached, so that a deleted player's name goes at once."""
    players = Player.objects.filter(entries__match=match).only("name", "deleted_at")
    return {player.pk: str(player) for player in players}


def _add_up(match: Match) -> list[Score]:
    scores = {
        entry.player_id: Score(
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


def _give_places(scores: list[Score]) -> None:
    """A place is one more than the number of players who did better: 1, 1, 3."""
    by_chips = sorted(-score.chips for score in scores)
    by_skill = sorted(score.skill for score in scores)
    for score in scores:
        score.chips_place = 1 + bisect_left(by_chips, -score.chips)
        score.skill_place = 1 + bisect_left(by_skill, score.skill)
