"""The one place where a match ends."""

from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from tables.core.locking import lock_match
from tables.models import Match, Table

from . import pace_setter, scoring


def end_if_over(match_id: UUID) -> None:
    """Ends the match and stores its scores, if nobody can join and all its tables are closed.

    Of several requests that race, only the one whose update finds the match open scores it.
    """
    open_tables = Table.objects.filter(match=OuterRef("pk"), closed=False)
    over = Match.objects.open().filter(~Exists(open_tables), pk=match_id, joining_open=False)
    if not over.exists():  # So that most requests only read.
        return
    with transaction.atomic():
        match = lock_match(match_id)  # Waits for a host who is letting a player back in.
        if over.update(ended_at=timezone.now()):
            if match.duplicate and match.computers and match.bets.exists():
                pace_setter.play(match)
            scoring.store_scores(match)
