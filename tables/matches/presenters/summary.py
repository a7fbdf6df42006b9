"""What any page may say of a match, at any time: no seed, and no chips before the end."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse
from django.utils.translation import gettext as _

from tables.matches.services.scoring import MatchScore, scores_of
from tables.models import HouseRules, Match, Player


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
    """A match as a row of a player's history."""

    match: MatchSummary
    hosted: bool
    places: int
    score: MatchScore | None


def match_row(match: Match, player_id: int) -> MatchRow:
    scores = scores_of(match) if match.ended_at else []
    own = next((score for score in scores if score.player_id == player_id), None)
    places = sum(bool(score.chips_place) for score in scores)
    return MatchRow(match_summary(match), match.host_id == player_id, places, own)


def names_in(match: Match) -> dict[int, str]:
    """The entrants' names by id, read afresh so that a deleted player's name goes at once."""
    players = Player.objects.filter(entries__match=match).only("name", "deleted_at")
    return {player.pk: str(player) for player in players}


class MatchLine(NamedTuple):
    url: str
    host: str
    game: str
    state: str


def open_matches(player: Player) -> list[MatchLine]:
    matches = Match.objects.open().of(player).select_related("game", "host").order_by("-opened_at")
    if not matches:
        return []
    playing = player.entries.filter(match__ended_at=None, finished=False, removed=False)
    rounds_done = dict(playing.values_list("match", "rounds_done"))
    return [_line(match, rounds_done.get(match.pk)) for match in matches]


def _line(match: Match, rounds_done: int | None) -> MatchLine:
    """`rounds_done` is None for someone with no round to play."""
    url = match.get_absolute_url()
    if not match.started_at:
        state = _("waiting for the start")
    elif rounds_done is None:
        state = _("under way")
    else:
        numbers = {"number": rounds_done + 1, "rounds": match.rounds}
        state = _("play on: round %(number)d of %(rounds)d") % numbers
        url = reverse("match-play", args=[match.pk])
    return MatchLine(url, str(match.host), str(match.game), state)
