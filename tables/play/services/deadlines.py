"""Deadlines at tables. There is no background job: the next request applies them."""

from datetime import datetime
from uuid import UUID

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from tables.core import heartbeat, outages
from tables.core.faults import log_broken_round, logger
from tables.core.locking import TooManyConflicts, retry_on_conflict
from tables.models.rounds import BrokenRound, RoundQuerySet
from tables.play.formats import Timeout

from . import advance, match_play, seating, voiding
from .commit import commit
from .table_state import TableState

MOST_SETTLED = 10  # Tables, by a page that is not about one of them.


@retry_on_conflict
def load_and_settle(table_id: UUID) -> TableState:
    """Loads the table, and applies and saves every deadline that has passed.

    Each deadline runs from the one before, however late this request comes.
    """
    state = TableState.load(table_id)
    now = timezone.now()
    _give_time_back(state, now)
    until = min(now, state.closes_at or now)
    while (deadline := state.round.deadline) and deadline <= until and not state.paused:
        if not state.betting:
            advance.stand_for_player(state)
        elif state.format.timeout is Timeout.BETS_MINIMUM:
            advance.bet_for_the_rest(state)
        elif state.round.seated_bets:
            advance.deal(state)
        else:
            seating.free_idle_seats(state, deadline)
        advance.to_next_decision(state, deadline)
        commit(state)
    if state.past_closing_time and not state.table.closed:
        if state.betting and state.round.seated_bets:  # Not all have bet, so nobody is dealt.
            voiding.void(state.round)
            return load_and_settle(table_id)
        match_play.close(state)
        advance.to_next_decision(state)
        commit(state)
    return state


def _give_time_back(state: TableState, now: datetime) -> None:
    """Restarts a turn that a restart of the server or an outage has cut into."""
    if state.round.deadline and state.clock_is_running:
        if heartbeat.running and state.round.deadline <= now:
            heartbeat.beat()  # The outage may have ended since this worker's last beat.
        earliest = outages.reachable_since + advance.time_allowed(state)
        if state.round.deadline < earliest:
            state.round.deadline = earliest
            commit(state)


def settle_overdue(rounds: RoundQuerySet, most: int | None = MOST_SETTLED) -> None:
    """Applies what is overdue in at most `most` of these rounds, and leaves the rest for later.

    The latest deadlines come first, so that broken rounds cannot hold up the others.
    """
    overdue = rounds.overdue().order_by("-deadline")
    for table_id in list(overdue.values_list("table_id", flat=True)[:most]):
        try:
            load_and_settle(table_id)
        except BrokenRound as broken:
            log_broken_round(broken)
        except TooManyConflicts:
            logger.exception(f"An overdue round met only conflicts, at /tables/{table_id}/")
        except (OperationalError, InterfaceError):  # The database is away, for every table.
            raise
        except Exception:
            logger.exception(f"An overdue round could not be moved on, at /tables/{table_id}/")
