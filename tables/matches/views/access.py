from uuid import UUID

from django.http import Http404, HttpRequest

from tables.matches.services import lifecycle
from tables.models import Match
from tables.web.access import check_may_see


def load_match(request: HttpRequest, match_id: UUID) -> Match:
    """The match with its deadline and its rematch's applied. It may just have ended.

    It answers 404 if there is none, and 403 if it is another group's.
    """
    try:
        match = lifecycle.load_and_settle(match_id)
    except Match.DoesNotExist:
        raise Http404 from None
    check_may_see(request, match)
    if match.rematch_id:
        match.rematch = lifecycle.load_and_settle(match.rematch_id)
    return match
