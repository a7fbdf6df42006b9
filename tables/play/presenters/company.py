"""What company adds to a `TableView`: the others, whose turn it is, and the clock."""

import math
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from django.urls import get_script_prefix, reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.coach.review import Mark
from tables.core.refusals import Code
from tables.felt.layout import Felt, OtherSeat, around_the_viewer
from tables.models import Bet, Player, Seat
from tables.models.rounds import table_version
from tables.models.tables import TURN_TIMES
from tables.play.services.table_state import TableState

from .computers import Introduction, introduce, with_a_reaction
from .reactions import ReactionsView, reactions_view

NEW_HOST_IS_NEWS = timedelta(seconds=45)


class RosterEntry(NamedTuple):
    seat_id: int
    name: str
    is_host: bool
    sitting_out: bool


class Urls(NamedTuple):
    """The addresses that every fragment of a table with company has."""

    table: str
    pushed: str
    events: str
    poll: str
    qr_code: str


@dataclass
class CompanyView:
    urls: Urls
    round_number: int
    revision: int
    version: str
    turn: str
    your_turn: bool
    seconds_left: int | None
    roster: tuple[RosterEntry, ...]
    computers: tuple[Introduction, ...]  # Those whose seats a person can take.
    size: int
    seated: bool
    hosting: bool
    inviting: bool
    closed: bool
    turn_seconds: int
    reactions: ReactionsView
    turn_times: tuple[int, ...] = TURN_TIMES


def company_view(
    state: TableState, viewer_id: int | None, coming: list[tuple[int, Player]]
) -> CompanyView:
    round_, table, to_move = state.round, state.table, state.bet_to_move
    seconds_left = None
    if round_.deadline and state.clock_is_running:
        seconds_left = max(0, math.ceil((round_.deadline - timezone.now()).total_seconds()))
    your_turn = to_move is not None and to_move.player_id == viewer_id
    return CompanyView(
        urls=_urls(table.pk, get_script_prefix()),
        round_number=round_.number,
        revision=round_.revision,
        version=table_version(round_.pk, round_.revision),
        turn=_("Your turn") if your_turn else _turn(state, viewer_id),
        your_turn=your_turn,
        seconds_left=seconds_left,
        roster=tuple(
            RosterEntry(seat.pk, str(seat.player), seat.player_id == state.host_id, seat.missed > 0)
            for seat in state.seats
        ),
        computers=tuple(introduce(player) for _position, player in coming),
        size=table.size,
        seated=state.is_seated(viewer_id) and not table.closed,
        hosting=state.hosted_by(viewer_id),
        inviting=state.takes_bets,
        closed=table.closed,
        turn_seconds=table.turn_seconds,
        reactions=reactions_view(state, viewer_id),
    )


@lru_cache(maxsize=1024)
def _urls(table_id: UUID, _script_prefix: str) -> Urls:
    names = "table", "pushed", "events", "poll", "table-qr-code"
    return Urls(*(reverse(name, args=[table_id]) for name in names))


def other_seats(
    state: TableState, felt: Felt, viewer_id: int | None, coming: list[tuple[int, Player]]
) -> list[OtherSeat]:
    """Everyone else who is drawn at the table, in seat order, with their cards from the felt."""
    dealt = state.shown.seated_bets if state.shown else []
    cards = {dealt[other.position].player_id: other.seat for other in felt.other_seats}
    to_move, others = state.bet_to_move, []
    own_seat = state.seat_of(viewer_id)
    own_position = own_seat.position if own_seat else felt.own_position
    for position, place in sorted(_by_position(state, coming).items()):
        player_id = place.pk if isinstance(place, Player) else place.player_id
        if player_id == viewer_id:
            continue
        player = place if isinstance(place, Player) else place.player
        bet = state.round.bet_of(player_id)
        others.append(
            OtherSeat(
                position=position,
                name=str(player),
                seat=cards.get(player_id),
                to_move=bet is not None and bet is to_move,
                next_bet=bet.amount if bet and state.betting else 0,
                computer=player.computer,
                is_bot=bool(player.owner_id),
            )
        )
    return around_the_viewer(with_a_reaction(state, others), own_position)


def _by_position(
    state: TableState, coming: list[tuple[int, Player]]
) -> dict[int, Bet | Seat | Player]:
    """Who is drawn at each position: a bet, else a seat, else last round's cards, else a computer.

    So the cards of someone who has left stay until the next deal, or until their seat is taken.
    One who takes a computer's seat in mid-round appears on betting, so its cards can be counted.
    """
    places: dict[int, Bet | Seat | Player] = {}
    drawn = set()
    dealt = state.shown.seated_bets if state.shown else []
    seats = [seat for seat in state.seats if not _came_during_computers_hand(state, seat)]
    claims: list[Bet | Seat] = [*state.round.seated_bets, *seats, *dealt]
    for place in claims:
        if place.position not in places and place.player_id not in drawn:
            places[place.position] = place
            drawn.add(place.player_id)
    for wanted, player in coming if state.betting else []:
        free = [position for position in (wanted, *state.free_positions) if position not in places]
        if free and player.pk not in drawn:
            places[free[0]] = player
    return places


def _came_during_computers_hand(state: TableState, seat: Seat) -> bool:
    shown = state.shown
    if not (shown and shown.finished_at) or seat.since > shown.finished_at:
        return False
    return any(bet.computer and bet.position == seat.position for bet in shown.seated_bets)


def new_host(state: TableState, viewer_id: int | None) -> str:
    changed_at, host = state.table.host_changed_at, state.seat_of(state.host_id)
    if not (changed_at and host) or timezone.now() - changed_at > NEW_HOST_IS_NEWS:
        return ""
    if host.player_id == viewer_id:
        return _("You are now the host.")
    return _("%(name)s is now the host.") % {"name": host.player}


def timed_out(state: TableState, bet: Bet) -> bool:
    """Whether the clock made the latest move of this bet, which is one of the shown round's."""
    if not state.engine or bet.abandoned:
        return False
    seat = bet.round.seated_bets.index(bet)
    own = [step for step, played in enumerate(state.engine.played) if played.seat == seat]
    return bool(own) and bet.round.is_marked(Mark.AUTOMATIC, own[-1])


def _turn(state: TableState, viewer_id: int | None) -> str:
    if state.paused:
        return _("Paused until a player bets")
    if to_move := state.bet_to_move:
        return _("%(name)s to move") % {"name": to_move.player}
    if state.table.closed:
        return str(Code.TABLE_CLOSED.label) if state.format.has_host else ""
    if state.retired and not state.round.seated_bets:
        return ""
    if state.round.seated_bets:
        return _("Bets: %(bets)d of %(players)d") % {
            "bets": len(state.round.seated_bets),
            "players": len(state.round.seated_bets) + len(state.seats_to_bet),
        }
    if state.seat_of(viewer_id) in state.seats_to_bet:
        return _("Place your bets")
    return _("Waiting for bets")
