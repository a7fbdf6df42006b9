"""Deadlines at shared tables. Whichever request comes next applies them, so no worker is needed."""

from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from tables.models import Round, TableState

from . import rounds, seating
from .revisions import retrying


@retrying
def current(table_id: UUID) -> TableState:
    """The table as it is now. Each deadline runs from the one before, however late we come."""
    state = TableState.load(table_id)
    while (deadline := state.round.deadline) and deadline <= timezone.now():
        if not state.betting:
            rounds.stand_for_player(state)
        elif state.round.seated_bets:
            rounds.deal(state)
        else:
            for seat in state.seated:
                seating.vacate(state, seat, deadline)
        rounds.store(state, at=deadline)
    return state


def catch_up(open_rounds: QuerySet[Round]) -> None:
    """Apply what is overdue in these rounds."""
    overdue = open_rounds.filter(deadline__lte=timezone.now())
    for table_id in list(overdue.values_list("table_id", flat=True)):
        current(table_id)
