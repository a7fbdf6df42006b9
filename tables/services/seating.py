"""Seats at a shared table, in memory. Nothing here is saved until `commit`."""

from datetime import datetime

from django.utils import timezone

from tables.models import Seat

from .table_state import TableState

ROUNDS_TO_SIT_OUT = 3


def vacate(state: TableState, seat: Seat, now: datetime) -> None:
    """A host who goes hands the table to whoever has sat there longest."""
    seat.left_at = now
    state.save_later(seat)
    state.seats.remove(seat)
    if seat.player_id == state.table.host_id and state.seats:
        state.table.host_id = min(state.seats, key=lambda each: each.since).player_id
        state.save_later(state.table)


def count_absences(state: TableState) -> None:
    """At the deal."""
    for seat in list(state.seats):
        missed = 0 if state.round.bet_of(seat.player_id) else seat.missed + 1
        if missed != seat.missed:
            seat.missed = missed
            state.save_later(seat)
        if missed >= ROUNDS_TO_SIT_OUT:
            vacate(state, seat, timezone.now())
