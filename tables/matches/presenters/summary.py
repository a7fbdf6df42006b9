"""What any page may say of a match, at any time: no seed, and no chips before the end."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from tables.matches.services.scoring import Score, scores_of
from tables.models import HouseRules, Match


class MatchSummary(NamedTuple):
    id: UUID
    url: str
    game: HouseRules
    mode: str
    duplicate: bool
    rounds: int
    opened_at: datetime
    started: bool
    ended: bool


def match_summary(match: Match) -> MatchSummary:
    return MatchSummary(
        id=match.pk,
        url=match.get_absolute_url(),
        game=match.game,
        mode=match.get_mode_display(),
        duplicate=match.duplicate,
        rounds=match.rounds,
        opened_at=match.opened_at,
        started=bool(match.started_at),
        ended=bool(match.ended_at),
    )


class MatchRow(NamedTuple):
    """In a player's history."""

    match: MatchSummary
    hosted: bool
    places: int
    score: Score | None


def match_row(match: Match, player_id: int) -> MatchRow:
    scores = scores_of(match) if match.ended_at else []
    own = next((score for score in scores if score.player_id == player_id), None)
    places = sum(bool(score.chips_place) for score in scores)
    return MatchRow(match_summary(match), match.host_id == player_id, places, own)
