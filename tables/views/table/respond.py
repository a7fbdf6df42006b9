"""Loading a table for a request, and answering with it."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from tables.models import Player, Table, TableState
from tables.services import play
from tables.views.access import Request
from tables.views.coach.at_table import table_advice

from .company import company_context
from .fragment import key_legend, table_context

# What the fragment asks for but is seldom there. A template is slow to find that a name is missing.
_ABSENT: dict[str, Any] = dict.fromkeys(
    [
        *("notice", "bet_error", "seed_error", "client_seed", "open_table", "top_up_key"),
        *("hint", "correction", "insuring", "insurance_lost"),
        *("shared", "waiting", "company", "hosting", "timed_out"),
    ],
    "",
)


def load(request: Request, table_id: UUID) -> TableState:
    try:
        return play.table_for(table_id, request.user.pk)
    except Table.DoesNotExist:
        raise Http404 from None


def answer(request: Request, state: TableState, notice: str = "") -> HttpResponse:
    """After a POST: the fragment, or without JavaScript a redirect, so that reload is harmless."""
    if request.htmx:
        return show(request, state, notice=notice)
    if notice:
        messages.info(request, notice)
    return redirect(state.table)


def show(request: Request, state: TableState, **extra: Any) -> HttpResponse:
    viewer = request.user if isinstance(request.user, Player) else None
    context = _ABSENT | table_context(state, viewer)
    if viewer:
        context |= table_advice(state, viewer)
    if state.table.shared:
        context |= company_context(state, viewer, context["felt"])
    context |= extra
    if request.htmx:
        # The token that has just passed the check saves making a new one for every move.
        context["csrf_token"] = request.POST.get("csrfmiddlewaretoken") or get_token(request)
        html = render_to_string("table/table.html#table", context)
        if state.table.shared:
            html += render_to_string("table/roster.html", context | {"out_of_band": True})
        return HttpResponse(html)
    context |= {
        # On the felt, where a message does not push the buttons off a small screen.
        "notice": " ".join(map(str, messages.get_messages(request))),
        "key_legend": key_legend(state.table.game.rules),
        "coach_modes": Player.Coach.choices,
        "link": request.build_absolute_uri(context["url"]),
    }
    return render(request, "table/table.html", context)
