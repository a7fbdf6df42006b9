"""What every view of a table shares: answering with it, and what to say when that cannot be."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from tables.core.faults import log_broken_round
from tables.core.money import in_chips
from tables.core.refusals import Code, Refused, explain
from tables.models import Player, Table
from tables.models.rounds import BrokenRound
from tables.play.presenters.table import TableView, table_view
from tables.play.services import bets_and_moves
from tables.play.services.password_offer import offer_password
from tables.play.services.table_state import TableState
from tables.web import errors
from tables.web.access import Request, check_may_see
from tables.web.links import Link, link_for_others
from tables.web.name_form import NameForm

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
                state = load(request, table_id)
                return respond(request, state, explain_at(state, refusal))
        except Table.DoesNotExist:
            raise Http404 from None
        except BrokenRound as broken:
            log_broken_round(broken)
            return errors.broken_round(request)

    return guarded


def load(request: Request, table_id: UUID) -> TableState:
    state = bets_and_moves.table_for(table_id, request.user.pk)
    if not state.is_seated(request.user.pk):
        check_may_see(request, state.table.match)
    return state


def explain_at(state: TableState, refusal: Refused) -> str:
    if state.past_closing_time and refusal.code in {Code.STALE, Code.OUT_OF_MATCH}:
        refusal = Refused(Code.MATCH_HAD_ENDED)
    with in_chips(state.format.in_chips):
        return explain(refusal)


def view_for(request: Request, state: TableState) -> TableView:
    return view_of(state, request.user if isinstance(request.user, Player) else None)


def view_of(state: TableState, player: Player | None) -> TableView:
    view = table_view(state, player)
    has_room = view.can_review and not view.felt.correction
    if player and view.account and has_room and not view.format.in_chips:
        view.felt.password_offer = offer_password(player, view.account.rounds)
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


def table_context(view: TableView, link: Link | None) -> dict[str, object]:
    return {"table": view, "coach_modes": Player.Coach.choices, "link": link}


def render_table(request: Request, view: TableView, form: NameForm | None = None) -> HttpResponse:
    path = reverse("table", args=[view.table_id])
    link = link_for_others(request, path) if view.company else None
    if not request.htmx:
        # On the felt, where a message does not push the buttons off a small screen.
        view.felt.notice = " ".join(map(str, messages.get_messages(request)))
    context = table_context(view, link) | {"form": form}
    template = "play/fragment.html" if request.htmx else "play/page.html"
    with in_chips(view.format.in_chips):
        return render(request, template, context)
