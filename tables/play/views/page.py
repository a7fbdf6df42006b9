"""A table's own address, which is also the link that invites friends to it."""

from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from tables.core.refusals import Refused, explain
from tables.models import HouseRules, Player, Round, Table
from tables.play.services import shared_tables, sittings
from tables.web.access import Request, to_login
from tables.web.name_form import sign_up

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
    """Shows a visitor a table with company. If it is a shared one, a name seats them."""
    table = Table.objects.with_company().filter(pk=table_id).first()
    if not table or request.htmx:
        return to_login(request)
    form = None if table.match_id else sign_up(request)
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
    """Answers 204, which tells the browser to poll. `blackjack serve` streams this address."""
    get_object_or_404(Table.objects.with_company(), pk=table_id)
    return HttpResponse(status=204)


@require_safe
def play(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_object_or_404(HouseRules, slug=slug)
    if not request.user.is_authenticated:
        return redirect(reverse("home", query={"next": request.path}))
    try:
        return redirect(sittings.table_alone(request.user, game))
    except Refused as refusal:
        messages.error(request, explain(refusal))
        return redirect("home")
