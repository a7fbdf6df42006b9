"""Saving what a service has changed at a table, in one transaction."""

from django.db import transaction
from django.utils import timezone

from tables.core import ledger, signals
from tables.core.locking import save_if_unchanged
from tables.games.services import house_rules
from tables.models import Bet, Round, Transfer

from . import grading
from .table_state import TableState

ROUND_FIELDS = (
    "state",
    "format_version",
    "shoe",
    "moves",
    "marks",
    "deadline",
    "changed_at",
    "dealer_cards",
    "finished_at",
)
COMPUTER_FIELDS = ("staked", "cards", "payout", "result")  # What play changes on their bets.


def save(state: TableState) -> None:
    """Saves the round, the accounts, the new rows and the changed fields.

    Raises `WriteConflict` if the table or one of the accounts has changed since it was read.
    """
    finished = state.finished
    accounts = {transfer.account for transfer in state.transfers}
    if state.format.has_company:
        state.round.changed_at = timezone.now()
    grades = grading.Grades([], [])
    if finished and state.engine:
        accounts |= {bet.account for bet in finished.seated_bets if bet.account}
        grades = grading.grade(finished, state.engine)  # Before any lock is taken.
        for bet in finished.seated_bets:
            if not bet.computer:
                state.save_later(bet, *grading.GRADE_FIELDS)

    # Every transaction locks in this order, so none can deadlock: game, match, round, accounts.
    with transaction.atomic():
        house_rules.freeze_rules(state.table.game)
        save_if_unchanged(finished or state.round, ROUND_FIELDS)
        ledger.save_accounts(accounts)
        _save_rows(state)
        Transfer.objects.bulk_create(state.transfers)
        if finished:
            state.round.save(force_insert=True)
            transaction.on_commit(lambda: signals.round_finished.send(Round))
        grading.save_progress(grades.answers)

    state.finished, state.added, state.changed, state.transfers = None, [], {}, []
    grading.save_mistakes(grades.mistakes)


def _save_rows(state: TableState) -> None:
    """Saves new and changed rows one by one, but the bets that move no money in one query."""
    rows = [*state.changed, *state.added]
    together = [row for row in rows if isinstance(row, Bet) and not row.account_id]
    for row, fields in state.changed.items():
        if row not in together:
            row.save(update_fields=fields)
    for row in state.added:
        if row not in together:
            row.save()
    # This inserts the new ones and updates the others, for less than `bulk_update` would cost.
    Bet.objects.bulk_create(
        together, update_conflicts=True, unique_fields=["id"], update_fields=COMPUTER_FIELDS
    )
