"""Choosing how many computer players sit at a table outside a match."""

from uuid import UUID

from tables.core.locking import retry_on_conflict
from tables.core.refusals import Code, Refused, check_range
from tables.models import Player

from .bets_and_moves import table_for
from .commit import commit
from .table_state import TableState


def most_computers(state: TableState) -> int:
    """Every seat but one: of the table or, alone, of those that the game has cards for."""
    return (state.table.size if state.format.has_company else state.table.game.rules.max_seats) - 1


@retry_on_conflict
def set_computers(table_id: UUID, player: Player, computers: int) -> TableState:
    """Seats so many from the next deal on. Only the table's owner or host may."""
    state = table_for(table_id, player.pk)
    if state.format.in_chips:
        raise Refused(Code.MATCH_STARTED)
    if state.owner_id != player.pk and not state.hosted_by(player.pk):
        raise Refused(Code.HOST_ONLY)
    check_range("computers", computers, 0, most_computers(state))
    state.update(state.table, computers=computers)
    commit(state)
    return state
