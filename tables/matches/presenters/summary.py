"""What any page may say of a match, at any time: no seed, and no chips before the end."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from tables.core import login_help
from tables.core.money import format_money, in_chips
from tables.felt.computers import name_in_words
from tables.models import Entry, HouseRules, Match, Player
from tables.names import name_order

WINNERS_NAMED = 3


class MatchSummary(NamedTuple):
    id: UUID
    url: str
    title: str
    named: bool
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
        title=title_of(match),
        named=bool(match.name),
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
    if match.name:
        return match.name
    if match.group:
        return _("Match in %(group)s") % {"group": match.group}
    if match.level:
        return _("Match against the computer")
    return _("Match with %(host)s") % {"host": match.host}


def name_of(player: Player) -> str:
    """For text that has no emblems: a computer player's name says that it is one."""
    return name_in_words(str(player), player.computer)


def winners_text(players: Sequence[Player]) -> str:
    """The names of those who share a first place. A crowd is cut short."""
    names = sorted(map(name_of, players), key=name_order)
    if len(names) <= WINNERS_NAMED:
        return ", ".join(names)
    return _("%(name)s and %(others)d others") % {"name": names[0], "others": len(names) - 1}


def can_help_log_in(match: Match, viewer_id: int | None) -> bool:
    """Whether the viewer hosts it, and may give a login code to someone who came by its link."""
    hosting = match.host_id == viewer_id
    return hosting and login_help.helped_by(match.host).filter(made_in_match=match).exists()


class MatchRow(NamedTuple):
    """A match as a row of a player's history."""

    match: MatchSummary
    hosted: bool
    places: int
    score: Entry | None
    winners: str

    @property
    def chips(self) -> str:
        with in_chips():
            return format_money(self.score.chips) if self.score else ""


def match_row(match: Match, player_id: int) -> MatchRow:
    own, places, winners = None, 0, []
    if match.ended_at:
        seated = match.entries.exclude(account=None)
        shown = seated.filter(Q(player=player_id) | Q(chips_place=1))
        entries = list(shown.select_related("account", "player"))
        own = next((entry for entry in entries if entry.player_id == player_id), None)
        winners = [entry.player for entry in entries if entry.chips_place == 1]
        places = seated.exclude(chips_place=None).count()
    hosted = match.host_id == player_id
    return MatchRow(match_summary(match), hosted, places, own, winners_text(winners))


def names_in(match: Match) -> dict[int, str]:
    """The entrants' names by player. A removed one is hidden: it may be why they were removed."""
    return {
        entry.player_id: _("Removed player")
        if entry.removed and not entry.player.deleted_at
        else name_of(entry.player)
        for entry in match.entries.select_related("player__owner")
    }


class MatchLine(NamedTuple):
    url: str
    title: str
    game: str
    state: str


def open_matches(player: Player) -> list[MatchLine]:
    matches = Match.objects.open().of(player).for_lists().order_by("-opened_at")
    if not matches:
        return []
    playing = player.entries.filter(match__ended_at=None, finished=False, removed=False)
    rounds_done = dict(playing.values_list("match", "rounds_done"))
    return [match_line(match, rounds_done.get(match.pk)) for match in matches]


def match_line(match: Match, rounds_done: int | None) -> MatchLine:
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
