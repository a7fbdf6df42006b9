"""Coming to the table at which one plays alone, and leaving any table."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from tables.core.locking import retry_on_conflict
from tables.core.refusals import Code, Refused
from tables.games.services import strategies
from tables.models import Bet, HouseRules, Player, Round, Seat, Table

from . import advance, bets_and_moves, seating
from .commit import commit

SITTING_ENDS_AFTER = timedelta(hours=3)
SAME_CLICK = timedelta(seconds=10)


def table_alone(player: Player, game: HouseRules) -> Table:
    strategies.prepare(game)
    if table := Table.objects.alone().filter(host=player, game=game).first():
        return table
    if game.retired:
        raise Refused(Code.GAME_RETIRED)
    with transaction.atomic():
        table, created = Table.objects.get_or_create(host=player, game=game, size=1, match=None)
        if created:
            Seat.objects.create(table=table, player=player)
            Round.objects.create(table=table)
    return table


@retry_on_conflict
def leave(table_id: UUID, player: Player, *, for_good: bool = False) -> None:
    """End the sitting. Open hands stand if others are waiting, or if the player goes `for_good`."""
    state = bets_and_moves.table_for(table_id, player.pk)
    if state.format.fixed_rounds:  # Its seats are kept to the end.
        return
    lapsed = state.lapsed_host_seat() if state.host_id == player.pk else None
    if seat := state.seat_of(player.pk) or lapsed:
        seating.vacate(state, seat, timezone.now())
    elif not state.format.has_company:
        _end_own_sitting(state.table.seats.get())
    if (bet := state.round.bet_of(player.pk)) and (state.format.has_company or for_good):
        state.update(bet, abandoned=True)
    if state.changed:
        advance.to_next_decision(state)
        commit(state)


def _end_own_sitting(seat: Seat) -> None:
    """Stores the sitting's end and its start, so that no bet has to keep track of the start."""
    now = timezone.now()
    start = _start_of_play(seat, now)
    if start == now and seat.left_at and now - seat.left_at < SAME_CLICK:
        return
    seat.since, seat.left_at = start, now
    seat.save(update_fields=["since", "left_at"])


def _start_of_play(seat: Seat, now: datetime) -> datetime:
    """When the sitting began: at the first bet after the last leave, or after a long break."""
    finished = Bet.objects.filter(
        round__table=seat.table_id, round__finished_at__gt=seat.left_at or seat.since
    )
    start = now
    for placed_at, finished_at in finished.order_by("-round__number").values_list(
        "placed_at", "round__finished_at"
    ):
        assert finished_at
        if start - finished_at > SITTING_ENDS_AFTER:
            break
        start = max(placed_at, seat.left_at or seat.since)
    return start
