"""Seats at a shared table, in memory. Nothing here is saved until `commit`."""

from datetime import datetime

from django.utils import timezone

from tables.models import Seat

from .table_state import TableState

ROUNDS_TO_SIT_OUT = 3


def vacate(state: TableState, seat: Seat, now: datetime) -> None:
    state.update(seat, left_at=now, lapsed=False)
    if seat in state.seats:
        state.seats.remove(seat)
    if seat.player_id == state.host_id:
        hand_over(state)


def hand_over(state: TableState) -> None:
    """The table goes to whoever has sat there longest."""
    if state.seats:
        longest = min(state.seats, key=lambda seat: seat.since)
        state.update(state.table, host_id=longest.player_id, host_changed_at=timezone.now())


def free_idle_seats(state: TableState, now: datetime) -> None:
    """Frees every seat. The host stays the host, who may well be waiting for guests."""
    for seat in state.seats:
        state.update(seat, left_at=now, lapsed=True, missed=0)
    state.seats = []


def count_absences(state: TableState) -> None:
    """Counts who sits this deal out, a host without a seat too, and frees long-unused seats."""
    for seat in filter(None, [*state.seats, state.lapsed_host_seat()]):
        missed = 0 if state.round.bet_of(seat.player_id) else seat.missed + 1
        if missed != seat.missed:
            state.update(seat, missed=missed)
        if missed >= ROUNDS_TO_SIT_OUT:
            vacate(state, seat, seat.left_at or timezone.now())
