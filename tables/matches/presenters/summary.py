"""What any page may say of a match, at any time: no seed, and no chips before the end."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse
from django.utils.translation import gettext as _

from tables.core.money import format_money, in_chips
from tables.felt.computers import name_in_words
from tables.models import Entry, HouseRules, Match, Player


class MatchSummary(NamedTuple):
    id: UUID
    url: str
    game: HouseRules
    mode: str
    duplicate: bool
    rounds: int
    opened_at: datetime
    started: bool
    overdue: bool
    ended: bool
    against_computer: bool


def match_summary(match: Match) -> MatchSummary:
    return MatchSummary(
        id=match.pk,
        url=match.get_absolute_url(),
        game=match.game,
        mode=mode_of(match),
        duplicate=match.duplicate,
        rounds=match.rounds,
        opened_at=match.opened_at,
        started=bool(match.started_at),
        overdue=match.overdue,
        ended=bool(match.ended_at),
        against_computer=bool(match.level),
    )


def mode_of(match: Match) -> str:
    return match.get_level_display() if match.level else match.get_mode_display()


def title_of(match: Match) -> str:
    if match.level:
        return _("Match against the computer")
    return _("Match with %(host)s") % {"host": match.host}


def name_of(player: Player) -> str:
    """For text that has no emblems: a computer player's name says that it is one."""
    return name_in_words(str(player), player.computer)


class MatchRow(NamedTuple):
    """A match as a row of a player's history."""

    match: MatchSummary
    hosted: bool
    places: int
    score: Entry | None

    @property
    def chips(self) -> str:
        with in_chips():
            return format_money(self.score.chips) if self.score else ""


def match_row(match: Match, player_id: int) -> MatchRow:
    own, places = None, 0
    if match.ended_at:
        seated = match.entries.exclude(account=None)
        own = seated.filter(player=player_id).select_related("account").first()
        places = seated.exclude(chips_place=None).count()
    return MatchRow(match_summary(match), match.host_id == player_id, places, own)


def names_in(match: Match) -> dict[int, str]:
    """The entrants' names by player. A removed one is hidden: it may be why they were removed."""
    return {
        entry.player_id: _("Removed player")
        if entry.removed and not entry.player.deleted_at
        else name_of(entry.player)
        for entry in match.entries.select_related("player")
    }


class MatchLine(NamedTuple):
    url: str
    title: str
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
    if match.overdue:
        state = _("time is up")
    elif not match.started_at:
        state = _("waiting for the start")
    elif rounds_done is None:
        state = _("under way")
    else:
        numbers = {"number": rounds_done + 1, "rounds": match.rounds}
        state = _("play on: round %(number)d of %(rounds)d") % numbers
        url = reverse("match-play", args=[match.pk])
    return MatchLine(url, title_of(match), str(match.game), state)
