"""The part of a group's page that changes during an evening."""

import hashlib
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.matches.presenters.summary import MatchLine, match_line
from tables.models import Match, Member


class OpenMatch(NamedTuple):
    line: MatchLine
    mode: str
    button: str
    joins: bool  # The button joins it. Otherwise it is a link.
    started: bool


@dataclass
class OpenMatches:
    matches: list[OpenMatch]
    members: int

    @property
    def version(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]

    @property
    def one_is_waiting(self) -> bool:
        return any(not match.started for match in self.matches)


def open_matches(viewer: Member) -> OpenMatches:
    matches = Match.objects.open().filter(group=viewer.group)
    joinable = {*matches.open_to(viewer.player_id).values_list("pk", flat=True)}
    playing = viewer.player.entries.filter(match__in=matches, finished=False, removed=False)
    rounds_done = dict(playing.values_list("match", "rounds_done"))

    def row(match: Match) -> OpenMatch:
        joins = match.pk in joinable and match.host_id != viewer.player_id
        plays_on = match.started_at and match.pk in rounds_done
        button = _("Join") if joins else _("Go to your table") if plays_on else _("Go to the match")
        line = match_line(match, rounds_done.get(match.pk))
        return OpenMatch(line, match.get_mode_display(), button, joins, bool(match.started_at))

    rows = [row(match) for match in matches.for_lists().order_by("-opened_at")]
    return OpenMatches(rows, viewer.group.members.present().count())
