"""Closing the tables of a match whose time is up: one request does it, and the others go on.

The claim only saves work. If two requests do close the same table, its revision lets one count.
"""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from tables.core.faults import log_broken_round
from tables.core.locking import lock_match
from tables.core.refusals import Refused
from tables.models import Match, Round
from tables.models.rounds import BrokenRound
from tables.play.services import deadlines, voiding

CLAIM_LASTS = timedelta(seconds=10)  # After a crash, another request then takes over.
TABLES_BETWEEN_RENEWALS = 20


def claim(match: Match) -> bool:
    """Takes on the closing of this match's tables, unless another request is at it."""
    now = timezone.now()
    if match.ending_since and now < match.ending_since + CLAIM_LASTS:
        return False
    as_read = Match.objects.open().filter(pk=match.pk, ending_since=match.ending_since)
    return bool(as_read.update(ending_since=now))


def close_tables(match: Match, most_hands: int | None = None) -> None:
    """Closes joining and the tables, where open hands stand, and then gives up the claim."""
    row, open_tables = Match.objects.filter(pk=match.pk), match.tables.filter(closed=False)
    try:
        row.update(joining_open=False)
        if match.duplicate:
            _close_between_rounds(match)
        for done, table_id in enumerate(open_tables.values_list("pk", flat=True)[:most_hands], 1):
            _close(table_id)
            if done % TABLES_BETWEEN_RENEWALS == 0:
                row.update(ending_since=timezone.now())
    finally:
        row.update(ending_since=None)


@transaction.atomic
def _close_between_rounds(match: Match) -> None:
    """Closes all of a duplicate match's tables that have no hand to stand, in two updates."""
    lock_match(match.pk)
    open_tables = match.tables.filter(closed=False)
    betting = Round.objects.filter(table__in=open_tables, state=Round.State.BETTING)
    betting.update(revision=F("revision") + 1)  # A bet that is on its way then starts again.
    open_tables.filter(rounds__state=Round.State.BETTING).update(closed=True)


def _close(table_id: UUID) -> None:
    """Closes a table of an overdue match. A broken round is voided, or it would hold up the end."""
    try:
        deadlines.load_and_settle(table_id)
    except BrokenRound as broken:
        log_broken_round(broken)
        with suppress(Refused):  # Another request has voided it meanwhile.
            voiding.void_broken_round(Round.objects.open().get(table=table_id).pk)
        deadlines.load_and_settle(table_id)
