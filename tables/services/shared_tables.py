"""Opening a table for several players, coming and going, and what its host may do."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.models import HouseRules, Player, Round, Seat, Table, TableState

from . import clock, games, rounds, seating
from .errors import Refused, Retired, Stale
from .revisions import retrying

MOST_TABLES = 10


@retrying
def open_table(host: Player, game_id: int, size: int, *, listed: bool = False) -> Table:
    game = HouseRules.objects.get(pk=game_id)
    if game.retired:
        raise Retired
    if not 2 <= size <= game.rules.max_seats:
        raise Refused(
            _("This game’s cards are enough for 2 to %(most)d seats.")
            % {"most": game.rules.max_seats}
        )
    _check_room(host)
    with transaction.atomic():
        games.fix_rules(game)  # The number of seats depends on them.
        table = Table.objects.create(game=game, host=host, size=size, listed=listed)
        Seat.objects.create(table=table, player=host)
        Round.objects.create(table=table, deadline=timezone.now() + rounds.IDLE_TIME)
    return table


@retrying
def sit_down(table_id: UUID, player: Player) -> TableState:
    state = clock.current(table_id)
    table = state.table
    if state.seat_of(player.pk) or not table.shared:
        return state
    seat = table.seats.filter(player=player).first() or Seat(table=table, player=player)
    if table.closed:
        raise Refused(_("This table is closed."))
    if seat.removed:
        raise Refused(_("The host has removed you from this table."))
    bet = state.round.bet_of(player.pk)
    if not (free := [bet.position] if bet else state.free_positions):
        raise Refused(_("Every seat is taken. You can watch until one is free."))
    _check_room(player)
    seat.position, seat.since, seat.left_at, seat.missed = free[0], timezone.now(), None, 0
    if not state.seated:
        table.host = player
        state.changed.append(table)
    if bet:
        bet.abandoned = False
        state.changed.append(bet)
    state.seats = sorted([*state.seats, seat], key=lambda each: each.position)
    state.changed.append(seat)
    rounds.store(state)
    return state


@retrying
def walk_away(table_id: UUID, player: Player) -> None:
    """Give up the seat and let the open hands stand, so that no one waits for them."""
    state = clock.current(table_id)
    if (seat := state.seat_of(player.pk)) and not seat.left_at:
        seating.vacate(state, seat, timezone.now())
    if bet := state.round.bet_of(player.pk):
        bet.abandoned = True
        state.changed.append(bet)
    if state.changed:
        rounds.store(state)


@retrying
def remove(table_id: UUID, host: Player, seat_id: int) -> None:
    """For good. A bet that is already placed stays its owner's to play."""
    state = _hosted(table_id, host)
    seat = next((each for each in state.seated if each.pk == seat_id), None)
    if seat is None or seat.player_id == host.pk:
        raise Stale
    seat.removed = True
    seating.vacate(state, seat, timezone.now())
    rounds.store(state)


@retrying
def close(table_id: UUID, host: Player) -> None:
    """Bets that are already placed are played out."""
    state = _hosted(table_id, host)
    for seat in reversed(state.seated):
        seating.vacate(state, seat, timezone.now())
    state.table.closed, state.table.host = True, host
    state.changed.append(state.table)
    rounds.store(state)


@retrying
def set_turn_time(table_id: UUID, host: Player, seconds: int) -> None:
    state = _hosted(table_id, host)
    if state.round.deadline and not state.betting:
        if seconds < state.table.turn_seconds:  # Or the host could cut a turn off, or renew it.
            raise Refused(_("Turns can be shortened only between rounds."))
        state.round.deadline += timedelta(seconds=seconds - state.table.turn_seconds)
    state.table.turn_seconds = seconds
    state.changed.append(state.table)
    rounds.store(state)


def _hosted(table_id: UUID, host: Player) -> TableState:
    state = clock.current(table_id)
    if state.table.closed:
        raise Refused(_("This table is closed."))
    if not state.hosted_by(host.pk):
        raise Refused(_("Only the host can do that."))
    return state


def _check_room(player: Player) -> None:
    seats = player.seats.filter(left_at=None, table__size__gt=1)
    clock.catch_up(Round.objects.filter(table__in=seats.values("table")))
    if seats.count() >= MOST_TABLES:
        raise Refused(
            _("You can sit at %(most)d shared tables at a time. Leave one first.")
            % {"most": MOST_TABLES}
        )
