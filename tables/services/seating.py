"""Sitting down and getting up."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from tables.models import Bet, HouseRules, Player, Round, Seat, Table, TableState

from .errors import Retired

SITTING_ENDS_AFTER = timedelta(hours=3)
ROUNDS_TO_SIT_OUT = 3
SAME_CLICK = timedelta(seconds=10)


def own_table(player: Player, game: HouseRules) -> Table:
    if table := Table.objects.filter(host=player, game=game, size=1).first():
        return table
    if game.retired:
        raise Retired
    with transaction.atomic():
        table, created = Table.objects.get_or_create(host=player, game=game, size=1)
        if created:
            Seat.objects.create(table=table, player=player)
            Round.objects.create(table=table)
    return table


def resume_sitting(state: TableState, bet: Bet, now: datetime) -> None:
    """After leaving or a long break, playing on starts a new sitting."""
    seat = state.seat_of(bet.player_id)
    if seat and not state.table.shared and (seat.left_at or _lapsed(state, seat)):
        seat.since, seat.left_at = now, None
        seat.save(update_fields=["since", "left_at"])


def leave(state: TableState, player: Player) -> None:
    """End the sitting at one's own table. An open round waits for the player."""
    seat, now = state.seat_of(player.pk), timezone.now()
    if seat is None or (seat.left_at and now - seat.left_at < SAME_CLICK):
        return
    if seat.left_at or _lapsed(state, seat):
        seat.since = now
    seat.left_at = now
    seat.save(update_fields=["since", "left_at"])


def vacate(state: TableState, seat: Seat, now: datetime) -> None:
    """In memory. A host who goes hands the table to whoever has sat there longest."""
    seat.left_at = now
    state.changed.append(seat)
    if state.table.shared:
        state.seats.remove(seat)
        if seat.player_id == state.table.host_id and state.seated:
            state.table.host_id = min(state.seated, key=lambda each: each.since).player_id
            state.changed.append(state.table)


def count_absences(state: TableState) -> None:
    """In memory, at the deal."""
    for seat in state.seated:
        missed = 0 if state.round.bet_of(seat.player_id) else seat.missed + 1
        if missed != seat.missed:
            seat.missed = missed
            state.changed.append(seat)
        if missed >= ROUNDS_TO_SIT_OUT:
            vacate(state, seat, timezone.now())


def _lapsed(state: TableState, seat: Seat) -> bool:
    times = [bet.placed_at for bet in state.round.seated_bets if bet.pk]
    if state.previous and state.previous.finished_at:
        times.append(state.previous.finished_at)
    return timezone.now() - max([seat.since, *times]) > SITTING_ENDS_AFTER
