"""A table's own address, which is also the link that invites friends to it."""

from contextlib import suppress
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from tables.lobby.views.home import sign_up
from tables.models import Player, Round, Table
from tables.play.services import shared_tables
from tables.web.access import Request, to_login

from . import legacy
from .respond import handle_table_errors, load, render_table, respond, view_for


@handle_table_errors
def table(request: Request, table_id: UUID) -> HttpResponse:
    if not request.user.is_authenticated:
        return _arrive(request, table_id)
    if request.method == "POST":
        return legacy.post_to_table(request, table_id)
    return render_table(request, view_for(request, load(request, table_id)))


def _arrive(request: Request, table_id: UUID) -> HttpResponse:
    """A visitor can watch a shared table, and a name seats them unless it is a match's."""
    shared = Table.objects.filter(pk=table_id, size__gt=1).first()
    if not shared or request.htmx:
        return to_login(request)
    form = None if shared.match_id else sign_up(request)
    if isinstance(request.user, Player):
        return respond(request, shared_tables.sit_down(table_id, request.user))
    return render_table(request, view_for(request, load(request, table_id)), form)


@require_safe
@handle_table_errors
def poll(request: Request, table_id: UUID) -> HttpResponse:
    """204 while the table is as the browser has it. That is one read, and no lock."""
    with suppress(KeyError, ValueError):
        if Round.objects.unchanged(UUID(request.GET["round"]), int(request.GET["revision"])):
            return HttpResponse(status=204)
    return render_table(request, view_for(request, load(request, table_id)))


@require_safe
def events(request: Request, table_id: UUID) -> HttpResponse:
    """`blackjack serve` streams this address itself. Under WSGI, 204 tells the browser to poll."""
    get_object_or_404(Table, pk=table_id, size__gt=1)
    return HttpResponse(status=204)
