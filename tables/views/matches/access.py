from uuid import UUID

from django.http import Http404

from tables.models import Match
from tables.services import matches


def load_match(match_id: UUID) -> Match:
    """With everything that is due applied, so it may just have ended."""
    try:
        return matches.current(match_id)
    except Match.DoesNotExist:
        raise Http404 from None
