"""A match before its end: who is in it, and how far they are. In duplicate, nothing of chips."""

import hashlib
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from tables.core.refusals import Code, Refused, explain
from tables.matches.services.entries import check_room
from tables.models import Entry, HouseRules, Match, Round
from tables.models.codes import spaced
from tables.models.players import bot_name
from tables.names import name_order
from tables.play.presenters.match_table import Standing, standings
from tables.play.services.table_state import TableState

from .summary import can_help_log_in, mode_of, title_of

SECONDS_BETWEEN_POLLS = 2
PLAYERS_FOR_A_SECOND_MORE = 50  # Each poll of a crowd costs more, and there are more of them.
DEALERS_TURN = timedelta(seconds=4)  # About as long as the players' screens take to show it.
# The board's type shrinks in these steps, so that everyone fits on a projector.
BOARD_SIZES = {"few": 6, "group": 16, "class": 36, "year": 90}


class Entrant(NamedTuple):
    entry_id: int
    name: str
    rounds_done: int
    own: bool


@dataclass(frozen=True)
class MatchPage:
    id: UUID
    game: HouseRules
    title: str
    group_name: str
    group_link: str  # Only for its members, since it lets a person join.
    host: str
    mode: str
    duplicate: bool
    rounds: int
    starting_balance: int
    code: str
    commitment: str
    started: bool
    without_clock: bool
    paused: bool  # Only at one table.
    ending: bool  # Its time is up, and another request is closing its tables.
    deadline: datetime
    joining_open: bool
    places: int
    takes_bots: bool
    against_computer: bool
    computers: int
    most_computers: int
    rows: list[Entrant]  # The people.
    standings: list[Standing]  # Only at one table, from the start.
    # The viewer's part in it.
    hosting: bool
    entered: bool
    playing: bool
    own_bots: list[str]
    no_place: str  # Why they cannot join, if they cannot.
    # Only for the host.
    removed: list[Entrant]  # Those who can be let back in.
    deleted: list[int]  # The rounds done by each who deleted their account before finishing.
    can_help: bool  # Someone may be given a login code.
    missing: list[str]  # Before a rematch starts: who played last time, and has not joined.

    @property
    def version(self) -> str:
        """A hash of what is on show and nothing else, so that its change gives nothing away."""
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]

    @property
    def complete(self) -> int:
        """How many have played every round. `Entry.finished` would also tell who is broke."""
        return sum(row.rounds_done == self.rounds for row in self.rows)

    @property
    def rounds_done(self) -> int:
        return max((row.rounds_done for row in self.rows), default=0)

    @property
    def computer_choices(self) -> range:
        return range(self.most_computers + 1)

    @property
    def can_start(self) -> bool:
        return self.duplicate or len(self.rows) > (0 if self.computers else 1)

    @property
    def removable(self) -> list[Entrant]:
        return _by_name([row for row in self.rows if not row.own])

    @property
    def board_size(self) -> str:
        lines = len(self.standings or self.rows)
        return next((size for size, most in BOARD_SIZES.items() if lines <= most), "crowd")

    @property
    def poll_seconds(self) -> int:
        more = 0 if self.hosting else len(self.rows) // PLAYERS_FOR_A_SECOND_MORE
        return SECONDS_BETWEEN_POLLS + more


def match_page(match: Match, viewer_id: int | None) -> MatchPage:
    """The match as this viewer sees it. Until the start, the newest entrant comes first."""
    people = match.entries.filter(player__computer="").order_by("-pk")
    entries = people.values_list(
        *("pk", "player", "rounds_done", "finished", "removed"),
        *("player__name", "player__deleted_at", "player__owner", "player__owner__name"),
        named=True,
    )
    rows, own_bots, entered, playing, was_removed = [], [], False, False, False
    for entry in entries:
        if own := entry.player == viewer_id:
            entered, was_removed = not entry.removed, entry.removed
            playing = entered and not entry.finished
        if entry.removed:
            continue
        if own_bot := viewer_id is not None and entry.player__owner == viewer_id:
            own_bots.append(entry.player__name)
        name = _shown_name(entry.player__name, entry.player__deleted_at, entry.player__owner__name)
        rows.append(Entrant(entry.pk, name, entry.rounds_done, own or own_bot))
    hosting = match.host_id == viewer_id
    gone = list(match.entries.filter(removed=True).select_related("player")) if hosting else []
    group = match.group if match.admits(viewer_id) else None
    table = None if match.duplicate else match.tables.first()
    state = TableState.load(table.pk) if table else None
    return MatchPage(
        id=match.pk,
        game=match.game,
        title=title_of(match),
        group_name=group.name if group else "",
        group_link=group.link if group else "",
        host=str(match.host),
        mode=mode_of(match),
        duplicate=match.duplicate,
        rounds=match.rounds,
        starting_balance=match.starting_balance,
        code=spaced(match.code),
        commitment=match.commitment if match.duplicate else "",
        started=bool(match.started_at),
        without_clock=bool(state and not state.format.has_clock),
        paused=bool(state and state.paused),
        ending=match.overdue,
        deadline=match.deadline,
        joining_open=match.joining_open and not match.overdue,
        places=match.places,
        against_computer=bool(match.level),
        computers=match.computers,
        most_computers=match.most_computers,
        rows=_by_name(rows) if match.started_at else rows,
        standings=standings(state, match.starting_balance, viewer_id) if state else [],
        hosting=hosting,
        entered=entered,
        playing=playing,
        own_bots=own_bots,
        takes_bots=match.bots,
        no_place="" if entered else _why_no_place(match, len(rows), was_removed),
        removed=_to_let_back_in(match, gone),
        deleted=sorted(
            each.rounds_done for each in gone if each.player.deleted_at and each.table_id
        ),
        can_help=can_help_log_in(match, viewer_id),
        missing=_missing(match) if hosting and not match.started_at else [],
    )


def _shown_name(name: str, deleted_at: datetime | None, owner: str | None) -> str:
    """As `str(player)`, without making 200 of them for each poll."""
    return _("Deleted player") if deleted_at else bot_name(name, owner) if owner else name


def _by_name(rows: list[Entrant]) -> list[Entrant]:
    return sorted(rows, key=lambda row: name_order(row.name))


def _to_let_back_in(match: Match, removed: list[Entry]) -> list[Entrant]:
    seats_left = match.duplicate or not match.started_at
    return _by_name(
        [
            Entrant(entry.pk, str(entry.player), entry.rounds_done, own=False)
            for entry in removed
            if entry.player.is_active and (seats_left or entry.table_id)
        ]
    )


def _missing(match: Match) -> list[str]:
    earlier = Entry.objects.filter(match__rematch=match, removed=False, player__is_active=True)
    missing = earlier.exclude(player__in=match.entries.values("player")).exclude(player=match.host)
    return sorted(missing.values_list("player__name", flat=True), key=name_order)


def dealer_is_drawing(match: Match) -> bool:
    """At one table: whether a round has ended whose last cards the players may not have seen."""
    just_ended = Round.objects.filter(finished_at__gt=timezone.now() - DEALERS_TURN)
    return not match.duplicate and just_ended.filter(table__match=match).exists()


def _why_no_place(match: Match, taken: int, was_removed: bool) -> str:
    if was_removed:
        return explain(Refused(Code.REMOVED_FROM_MATCH))
    try:
        check_room(match, taken)
    except Refused as refusal:
        return explain(refusal)
    return ""
