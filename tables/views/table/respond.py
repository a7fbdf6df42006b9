"""What every view of a table shares: answering with it, and what to say when that cannot be."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from tables.faults import log_broken_round
from tables.models import Player, Table
from tables.models.rounds import BrokenRound
from tables.presenters.controls import key_legend
from tables.presenters.refusals import explain
from tables.presenters.table import TableView, table_view
from tables.services import play
from tables.services.refusals import Refused
from tables.services.table_state import TableState
from tables.views import errors
from tables.views.access import Request
from tables.views.forms import NameForm

R = TypeVar("R", bound=Request)


def handle_table_errors(
    view: Callable[[R, UUID], HttpResponse],
) -> Callable[[R, UUID], HttpResponse]:
    """A refusal is answered with the table as it is now, and the reason on the felt."""

    @wraps(view)
    def guarded(request: R, table_id: UUID) -> HttpResponse:
        try:
            try:
                return view(request, table_id)
            except Refused as refusal:
                return respond(request, load(request, table_id), explain(refusal))
        except Table.DoesNotExist:
            raise Http404 from None
        except BrokenRound as broken:
            log_broken_round(broken)
            return errors.broken_round(request)

    return guarded


def load(request: Request, table_id: UUID) -> TableState:
    return play.table_for(table_id, request.user.pk)


def view_for(request: Request, state: TableState) -> TableView:
    return table_view(state, request.user if isinstance(request.user, Player) else None)


def respond(request: Request, state: TableState, notice: str = "") -> HttpResponse:
    """After a POST: the fragment, or without JavaScript a redirect, so that reload is harmless."""
    if request.htmx:
        view = view_for(request, state)
        view.felt.notice = notice
        return render_table(request, view)
    if notice:
        messages.info(request, notice)
    return redirect(state.table)


def render_table(request: Request, view: TableView, form: NameForm | None = None) -> HttpResponse:
    if request.htmx:
        return render(request, "table/fragment.html", {"table": view})
    # On the felt, where a message does not push the buttons off a small screen.
    view.felt.notice = " ".join(map(str, messages.get_messages(request)))
    context = {
        "table": view,
        "form": form,
        "key_legend": key_legend(view.game.rules),
        "coach_modes": Player.Coach.choices,
        "link": request.build_absolute_uri(reverse("table", args=[view.table_id])),
    }
    return render(request, "table/page.html", context)
