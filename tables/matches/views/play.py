"""The player's table in a match."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect

from tables.play.views import page
from tables.web.access import Request

from .access import load_match


def play(request: Request, match_id: UUID) -> HttpResponse:
    """Shows the viewer's table. Anyone with the link can watch a match at one table."""
    match = load_match(request, match_id)
    tables = match.tables.owned_by(request.user.pk) if match.duplicate else match.tables
    if table := tables.first():
        return page.table(request, table.pk)
    return redirect(match)
