"""Sitting down and getting up."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.models import Bet, HouseRules, Player, Round, Seat, Table, TableState

from .errors import Refused

SITTING_ENDS_AFTER = timedelta(hours=3)


def own_table(player: Player, game: HouseRules) -> Table:
    if table := Table.objects.filter(host=player, game=game, size=1).first():
        return table
    if game.retired:
        raise Refused(_("This game has been retired and takes no more bets."))
    with transaction.atomic():
        table, created = Table.objects.get_or_create(host=player, game=game, size=1)
        if created:
            Seat.objects.create(table=table, player=player)
            Round.objects.create(table=table)
    return table


def resume_sitting(state: TableState, bet: Bet) -> None:
    """After leaving or a long break, a bet starts a new sitting."""
    seat = state.seat_of(bet.player_id)
    assert seat
    last_played = max(seat.since, (state.previous and state.previous.finished_at) or seat.since)
    if seat.left_at or bet.placed_at - last_played > SITTING_ENDS_AFTER:
        seat.since, seat.left_at = bet.placed_at, None
        seat.save(update_fields=["since", "left_at"])


def leave(state: TableState, player: Player) -> None:
    """End the sitting. An open round waits for the player."""
    Seat.objects.filter(table=state.table, player=player, left_at=None).update(
        left_at=timezone.now()
    )
