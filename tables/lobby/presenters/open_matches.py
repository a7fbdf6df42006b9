"""A player's open matches, for the front page."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from tables.models import Match, Player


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
