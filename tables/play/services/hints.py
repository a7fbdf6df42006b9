"""Asking the coach. A move whose values the player has seen does not count as unaided."""

from contextlib import suppress
from uuid import UUID

from tables.coach.review import Mark
from tables.core.locking import retry_on_conflict
from tables.core.refusals import Code, Refused, check_choice
from tables.models import Player
from tables.models.rounds import BrokenRound

from .bets_and_moves import check_turn, table_for
from .commit import commit
from .table_state import TableState


@retry_on_conflict
def take_hint(table_id: UUID, player: Player, round_id: UUID, step: int) -> TableState:
    state = table_for(table_id, player.pk)
    check_turn(state, player, round_id, step)
    if not state.format.coach_speaks:
        raise Refused(Code.COACH_IS_SILENT)
    state.round.mark(Mark.HINTED)
    commit(state)
    return state


def set_coach(player: Player, mode: str) -> None:
    check_choice("coach", mode, Player.Coach.values)
    if player.coach == Player.Coach.ALWAYS:  # Every move that is waiting has shown its values.
        for bet in player.bets.in_play().select_related("round"):
            with suppress(Refused, BrokenRound):
                take_hint(bet.round.table_id, player, bet.round.pk, bet.round.step)
    player.coach = mode
    player.save(update_fields=["coach"])
