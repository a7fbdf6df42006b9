"""Fixed reactions at a shared table. A seat keeps only its latest."""

from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from tables.core.locking import retry_on_conflict
from tables.core.refusals import Code, Refused, check_choice
from tables.models import Player
from tables.models.tables import Reaction

from . import bets_and_moves
from .commit import commit

SECONDS_BETWEEN = 3


@retry_on_conflict
def react(table_id: UUID, player: Player, reaction: Reaction, sent_before: int) -> None:
    """Shows a reaction at the player's seat.

    `sent_before` is the seat's count when the form was drawn, so that a form counts once.
    """
    check_choice("reaction", reaction, Reaction.values)
    state = bets_and_moves.table_for(table_id, player.pk)
    seat, now = state.seat_of(player.pk), timezone.now()
    if not seat:
        raise Refused(Code.REACTION_NEEDS_SEAT)
    if (seat.reactions_sent, seat.reaction) == (sent_before + 1, reaction):
        return
    if seat.reacted_at and now - seat.reacted_at < timedelta(seconds=SECONDS_BETWEEN):
        raise Refused(Code.REACTION_TOO_SOON, seconds=SECONDS_BETWEEN)
    if seat.reactions_sent != sent_before:
        raise Refused(Code.STALE)
    state.update(seat, reaction=reaction, reacted_at=now, reactions_sent=sent_before + 1)
    commit(state)  # Not through `to_next_decision`, which would renew an idle table's time.
