from uuid import UUID

from django.http import Http404

from tables.matches.services import lifecycle
from tables.models import Match


def load_match(match_id: UUID) -> Match:
    """The match with its deadline and its rematch's applied, or a 404. It may just have ended."""
    try:
        match = lifecycle.load_and_settle(match_id)
    except Match.DoesNotExist:
        raise Http404 from None
    if match.rematch_id:
        match.rematch = lifecycle.load_and_settle(match.rematch_id)
    return match
