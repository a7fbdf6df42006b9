"""The table: one address that shows it and takes every bet and move."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import Sum
from django.http import Http404, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from tables.models import Player, Table, TableState
from tables.services import grading, ledger, play, seating
from tables.services.errors import BadBet, InsufficientFunds, Refused

from .access import PlayerRequest, player_required
from .coach.at_table import table_advice
from .forms import BetForm, CoachForm, KeyForm, MoveForm, StepForm, cleaned
from .fragment import key_legend, table_context

ECHO_LIMIT = 200  # Characters of a refused field that are shown again.


@player_required
def table(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    try:
        if request.method != "POST":
            return _show(request, _load(request, table_id))
        if "hint" in request.POST:
            data = cleaned(StepForm(request.POST))
            return _answer(
                request, play.take_hint(table_id, request.user, data["round"], data["step"])
            )
        if request.POST.get("move", "deal") == "deal":
            return _bet(request, table_id)
        return _move(request, table_id)
    except Table.DoesNotExist:
        raise Http404 from None
    except Refused as refusal:
        return _answer(request, _load(request, table_id), notice=str(refusal))


@require_POST
@player_required
def new_game(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    key = cleaned(KeyForm(request.POST))["key"]
    _load(request, table_id)
    try:
        ledger.top_up(request.user, key)
    except Refused as refusal:
        return _answer(request, _load(request, table_id), notice=str(refusal))
    return _answer(request, _load(request, table_id))


@require_POST
@player_required
def coach(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    state = _load(request, table_id)
    mode, bet = cleaned(CoachForm(request.POST))["coach"], state.bet_to_move
    if request.user.coach == Player.Coach.ALWAYS and bet and bet.player == request.user:
        with suppress(Refused):  # The values of this move have been seen.
            state = play.take_hint(table_id, request.user, state.round.pk, state.round.step)
    grading.set_coach(request.user, mode)
    return _answer(request, state)


@player_required
def leave(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    """POST ends the sitting; GET sums it up."""
    state = _load(request, table_id)
    if request.method == "POST":
        seating.leave(state, request.user)
        return redirect(request.path)
    seat = state.seat_of(request.user.pk)
    if not seat or not seat.left_at:
        return redirect(state.table)
    bets = request.user.bets.filter(round__table=state.table)
    context = {
        "table": state.table,
        "totals": bets.filter(round__finished_at__gte=seat.since).totals(),
        "in_play": bets.in_play().aggregate(staked=Sum("staked"))["staked"],
    }
    return render(request, "table/left.html", context)


def _bet(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    form = BetForm(request.POST)
    form.is_valid()
    data = form.cleaned_data
    if "round" not in data:
        raise BadRequest
    if not form.errors:
        try:
            state = play.place_bet(
                table_id, request.user, data["round"], data["bet"], data["client_seed"]
            )
        except (BadBet, InsufficientFunds) as refusal:
            form.add_error("bet", str(refusal))
        else:
            return _answer(request, state)
    state = _load(request, table_id)
    play.check_open_for_bet(state, request.user, data["round"])
    typed = {name: request.POST.get(name, "")[:ECHO_LIMIT] for name in ("bet", "client_seed")}
    errors = {name: str(found[0]) for name, found in form.errors.items()}
    return _show(
        request, state, bet_error=errors.get("bet"), seed_error=errors.get("client_seed"), **typed
    )


def _move(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    data = cleaned(MoveForm(request.POST))
    state = play.make_move(table_id, request.user, data["round"], data["step"], data["move"])
    return _answer(request, state)


def _load(request: PlayerRequest, table_id: UUID) -> TableState:
    try:
        return play.table_for(table_id, request.user.pk)
    except Table.DoesNotExist:
        raise Http404 from None


def _answer(request: PlayerRequest, state: TableState, notice: str = "") -> HttpResponse:
    """After a POST: the fragment, or without JavaScript a redirect, so that reload is harmless."""
    if request.htmx:
        return _show(request, state, notice=notice)
    if notice:
        messages.info(request, notice)
    return redirect(state.table)


def _show(request: PlayerRequest, state: TableState, **extra: Any) -> HttpResponse:
    context = table_context(state, request.user.pk) | table_advice(state, request.user) | extra
    if request.htmx:
        # The token that has just passed the check saves making a new one for every move.
        context["csrf_token"] = request.POST.get("csrfmiddlewaretoken") or get_token(request)
        return HttpResponse(render_to_string("table/table.html#table", context))
    # On the felt, where a message does not push the buttons off a small screen.
    context["notice"] = " ".join(map(str, messages.get_messages(request)))
    context["key_legend"] = key_legend(state.table.game.rules)
    context["coach_modes"] = Player.Coach.choices
    return render(request, "table/table.html", context)
