"""The one place where a match ends."""

from uuid import UUID

from django.db.models import Exists, OuterRef
from django.utils import timezone

from tables.models import Match, Table


def end_if_over(match_id: UUID) -> None:
    """Ends the match if nobody can join and all its tables are closed. Neither is ever undone."""
    open_tables = Table.objects.filter(match=OuterRef("pk"), closed=False)
    over = Match.objects.open().filter(~Exists(open_tables), pk=match_id, joining_open=False)
    over.update(ended_at=timezone.now())
