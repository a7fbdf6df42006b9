"""A match's own address, which is also the link that invites to it."""

from uuid import UUID

from django.http import HttpResponse

from tables.views.access import Request

from .access import load_match


def match(request: Request, match_id: UUID) -> HttpResponse:
    return HttpResponse(str(load_match(match_id)), content_type="text/plain")
