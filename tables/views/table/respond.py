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
from tables.presenters.refusals import explain
from tables.presenters.table import TableView, table_view
from tables.services import play, players
from tables.services.refusals import Refused
from tables.services.table_state import TableState
from tables.views import errors
from tables.views.access import Request
from tables.views.forms import NameForm
from tables.views.links import link_for_others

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
    player = request.user if isinstance(request.user, Player) else None
    view = table_view(state, player)
    if player and view.account and view.can_review and not view.felt.correction:
        view.felt.password_offer = players.offer_password(player, view.account.rounds)
    return view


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
    link = view.shared and link_for_others(request, reverse("table", args=[view.table_id]))
    if request.htmx:
        return render(request, "table/fragment.html", {"table": view, "link": link})
    # On the felt, where a message does not push the buttons off a small screen.
    view.felt.notice = " ".join(map(str, messages.get_messages(request)))
    context = {
        "table": view,
        "form": form,
        "coach_modes": Player.Coach.choices,
        "link": link,
    }
    return render(request, "table/page.html", context)
