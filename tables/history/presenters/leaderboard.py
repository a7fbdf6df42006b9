"""Who has won most at a game, and who plays it best."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.utils import timezone

from tables.core.ranking import with_places
from tables.models import Bet, HouseRules, Player
from tables.models.bets import OWN_WORK, BetQuerySet
from tables.names import name_order

FEWEST_ROUNDS = 20
FEWEST_MOVES = 100
LISTED = 50
QUICK = 0.05  # Seconds. A sum that took longer is kept for a while: at most a minute.


class BoardScore(NamedTuple):
    player_id: int
    order: tuple[int, ...]  # The lowest leads, and equal ones share a rank.
    played: int  # Rounds on the board of winnings, unaided moves on that of skill.
    cents: int  # The winnings, or what the mistakes cost for every €100 bet.
    hints: int = 0


class BoardRow(NamedTuple):
    rank: int
    name: str
    score: BoardScore
    own: bool


class Leaderboard(NamedTuple):
    rows: list[BoardRow]  # The first places, and the viewer's.
    needed: int  # Rounds or moves, for a place.
    played: int  # By the viewer.

    @property
    def lacking(self) -> int:
        return max(0, self.needed - self.played)


def week_start() -> datetime:
    """Monday, in the site's own time zone, so that everyone has the same week."""
    now = timezone.localtime(timezone=timezone.get_default_timezone())
    return (now - timedelta(days=now.weekday())).replace(hour=0, minute=0, second=0, microsecond=0)


def winnings_board(game: HouseRules, since: datetime | None, viewer_id: int | None) -> Leaderboard:
    return _board(_scores(_winnings, game, since), FEWEST_ROUNDS, viewer_id)


def skill_board(game: HouseRules, since: datetime | None, viewer_id: int | None) -> Leaderboard:
    return _board(_scores(_skills, game, since), FEWEST_MOVES, viewer_id)


def _winnings(bets: BetQuerySet) -> list[BoardScore]:
    return [BoardScore(player, (-net,), rounds, net) for player, net, rounds in bets.standings()]


def _skills(bets: BetQuerySet) -> list[BoardScore]:
    """Ranked by the cents that are shown. Of equals, fewer hints lead, and then more moves."""
    scores = []
    for player, skill, moves, hints in bets.skills(OWN_WORK):
        cents = round(skill * 100_00)
        scores.append(BoardScore(player, (cents, hints, -moves), moves, cents, hints))
    return scores


def _scores(
    add_up: Callable[[BetQuerySet], list[BoardScore]], game: HouseRules, since: datetime | None
) -> list[BoardScore]:
    key = f"leaderboard:{add_up.__name__}:{game.pk}:{since and since.date()}"
    scores: list[BoardScore] | None = cache.get(key)
    if scores is None:
        start = time.monotonic()
        bets = Bet.objects.filter(game=game, match=None, computer="")
        scores = add_up(bets.filter(placed_at__gte=since) if since else bets)
        if (took := time.monotonic() - start) > QUICK:
            cache.set(key, scores, min(60, 100 * took))
    return scores


def _board(scores: list[BoardScore], needed: int, viewer_id: int | None) -> Leaderboard:
    # Read afresh, so that leaving the board, or the site, takes effect at once.
    names = dict(
        Player.objects.filter(ranked=True, is_active=True, owner=None).values_list("pk", "name")
    )
    placed = [score for score in scores if score.played >= needed and score.player_id in names]
    placed.sort(key=lambda score: name_order(names[score.player_id]))  # For those who tie.
    rows = [
        BoardRow(place, names[score.player_id], score, own=score.player_id == viewer_id)
        for index, (place, score) in enumerate(with_places(placed, key=lambda score: score.order))
        if index < LISTED or score.player_id == viewer_id
    ]
    played = next((score.played for score in scores if score.player_id == viewer_id), 0)
    return Leaderboard(rows, needed, played)
