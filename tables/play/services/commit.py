"""The last step of every service that changes a table."""

from tables.matches.services import match_end

from . import saving
from .table_state import TableState


def commit(state: TableState) -> None:
    """Saves the changes, and ends the table's match if this was its last open table.

    Raises `WriteConflict` if the table or one of the accounts has changed since it was read.
    """
    saving.save(state)
    if state.table.closed and (match_id := state.table.match_id):
        match_end.end_if_over(match_id)
