"""Seats at a shared table, in memory. Nothing here is saved until `commit`."""

from datetime import datetime

from django.utils import timezone

from tables.models import Seat

from .table_state import TableState

ROUNDS_TO_SIT_OUT = 3


def vacate(state: TableState, seat: Seat, now: datetime) -> None:
    seat.left_at, seat.lapsed = now, False
    state.save_later(seat)
    if seat in state.seats:
        state.seats.remove(seat)
    if seat.player_id == state.table.host_id and not state.match:
        hand_over(state)


def hand_over(state: TableState) -> None:
    """The table goes to whoever has sat there longest."""
    if state.seats:
        state.table.host_id = min(state.seats, key=lambda seat: seat.since).player_id
        state.table.host_changed_at = timezone.now()
        state.save_later(state.table)


def free_idle_seats(state: TableState, now: datetime) -> None:
    """The host stays the host: they may well be waiting for their guests."""
    for seat in state.seats:
        seat.left_at, seat.lapsed, seat.missed = now, True, 0
        state.save_later(seat)
    state.seats = []


def count_absences(state: TableState) -> None:
    """At the deal. A host who has not sat down again is missed like anyone who sits out."""
    for seat in filter(None, [*state.seats, state.lapsed_host_seat()]):
        missed = 0 if state.round.bet_of(seat.player_id) else seat.missed + 1
        if missed != seat.missed:
            seat.missed = missed
            state.save_later(seat)
        if missed >= ROUNDS_TO_SIT_OUT:
            vacate(state, seat, seat.left_at or timezone.now())
