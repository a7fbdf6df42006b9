"""Opening a table for several players, coming and going, and what its host may do."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from tables.core import receipts
from tables.core.locking import retry_on_conflict
from tables.core.refusals import Code, Refused, check_choice, check_range
from tables.games.services import house_rules, strategies
from tables.models import HouseRules, Player, Receipt, Round, Seat, Table
from tables.models.tables import TURN_TIMES

from . import advance, bets_and_moves, deadlines, seating
from .commit import commit
from .table_state import TableState

MOST_TABLES = 10


@retry_on_conflict
def open_table(
    host: Player,
    game_id: int,
    size: int,
    *,
    listed: bool = False,
    computers: int = 0,
    receipt_key: str = "",
) -> Table:
    """Opens a shared table and seats its host. The same `receipt_key` gives the same table."""
    if (receipt := Receipt.objects.find(receipt_key)) and receipt.table:
        return receipt.table
    game = HouseRules.objects.get(pk=game_id)
    if game.retired:
        raise Refused(Code.GAME_RETIRED)
    if not 2 <= size <= game.rules.max_seats:
        raise Refused(Code.BAD_TABLE_SIZE, most=game.rules.max_seats)
    check_range("computers", computers, 0, size - 1)
    _check_room(host)
    strategies.prepare(game)
    with transaction.atomic():
        house_rules.freeze_rules(game)  # The number of seats depends on them.
        table = Table.objects.create(
            game=game, host=host, size=size, listed=listed, computers=computers
        )
        Seat.objects.create(table=table, player=host)
        Round.objects.create(table=table, deadline=timezone.now() + advance.IDLE_TIME)
        if receipt_key:
            receipts.write(receipt_key, host, table=table)
    return table


@retry_on_conflict
def sit_down(table_id: UUID, player: Player) -> TableState:
    state = bets_and_moves.table_for(table_id, player.pk)
    table = state.table
    if state.is_seated(player.pk):
        return state
    if not state.format.has_host:
        raise Refused(Code.JOINING_CLOSED)
    seat = table.seats.filter(player=player).first() or Seat(table=table, player=player)
    if table.closed:
        raise Refused(Code.TABLE_CLOSED)
    if seat.removed:
        raise Refused(Code.REMOVED_FROM_TABLE)
    bet = state.round.bet_of(player.pk)
    if table.game.retired and not bet:
        raise Refused(Code.GAME_RETIRED)
    if not (free := [bet.position] if bet else state.free_positions):
        raise Refused(Code.TABLE_FULL)
    _check_room(player)
    in_play = {each.position for each in state.round.seated_bets}
    free.sort(key=in_play.__contains__)  # An empty seat comes before a computer player's.
    state.update(seat, position=free[0], since=timezone.now(), left_at=None, missed=0, lapsed=False)
    if bet:
        state.update(bet, abandoned=False)
    state.seats = sorted([*state.seats, seat], key=lambda each: each.position)
    if not state.hosted_by(state.host_id):
        seating.hand_over(state)
    advance.to_next_decision(state)
    commit(state)
    return state


@retry_on_conflict
def remove(table_id: UUID, host: Player, seat_id: int) -> TableState:
    """Takes a player's seat away for good. They still play a bet that they have placed."""
    state = _hosted(table_id, host)
    seat = next((each for each in state.seats if each.pk == seat_id), None)
    if seat is None or seat.player_id == host.pk:
        raise Refused(Code.STALE)
    state.update(seat, removed=True)
    seating.vacate(state, seat, timezone.now())
    advance.to_next_decision(state)
    commit(state)
    return state


@retry_on_conflict
def close(table_id: UUID, host: Player) -> TableState:
    """Closes the table for good. Bets that are already placed are played out."""
    state = _hosted(table_id, host)
    for seat in state.seats[::-1]:
        seating.vacate(state, seat, timezone.now())
    state.update(state.table, closed=True, host_id=host.pk, host_changed_at=None)
    advance.to_next_decision(state)
    commit(state)
    return state


@retry_on_conflict
def set_turn_time(table_id: UUID, host: Player, seconds: int) -> TableState:
    check_choice("seconds", seconds, TURN_TIMES)
    state = _hosted(table_id, host)
    if state.round.deadline and not state.betting:
        if seconds < state.table.turn_seconds:  # Or the host could cut a turn off, or renew it.
            raise Refused(Code.TURN_RUNNING)
        state.round.deadline += timedelta(seconds=seconds - state.table.turn_seconds)
    state.update(state.table, turn_seconds=seconds)
    advance.to_next_decision(state)
    commit(state)
    return state


def _hosted(table_id: UUID, host: Player) -> TableState:
    state = bets_and_moves.table_for(table_id, host.pk)
    if state.table.closed:
        raise Refused(Code.TABLE_CLOSED)
    if not state.hosted_by(host.pk):
        raise Refused(Code.HOST_ONLY)
    return state


def _check_room(player: Player) -> None:
    seats = player.seats.filter(left_at=None, table__size__gt=1, table__match=None)
    deadlines.settle_overdue(Round.objects.at_seats_of(player.pk), MOST_TABLES)
    if seats.count() >= MOST_TABLES:
        raise Refused(Code.TOO_MANY_TABLES, most=MOST_TABLES)
