"""The table: one address that shows it and takes every bet and move."""

from contextlib import suppress
from typing import cast
from uuid import UUID

from django.core.exceptions import BadRequest
from django.db.models import Sum
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from tables.models import Player, Table
from tables.services import grading, ledger, play, seating, shared_tables
from tables.services.errors import BadBet, InsufficientFunds, Refused
from tables.views.access import PlayerRequest, Request, player_required
from tables.views.forms import BetForm, CoachForm, KeyForm, MoveForm, StepForm, cleaned

from . import shared
from .respond import answer, load, show

ECHO_LIMIT = 200  # Characters of a refused field that are shown again.


def table(request: Request, table_id: UUID) -> HttpResponseBase:
    if not request.user.is_authenticated:
        return shared.arrive(request, table_id)
    if "name" in request.POST:  # The second half of a double click on the name form.
        return shared.sit(request, table_id)
    return _play(cast(PlayerRequest, request), table_id)


def _play(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    try:
        if request.method != "POST":
            return show(request, load(request, table_id))
        if "hint" in request.POST:
            data = cleaned(StepForm, request.POST)
            return answer(
                request, play.take_hint(table_id, request.user, data["round"], data["step"])
            )
        if request.POST.get("move", "deal") == "deal":
            return _bet(request, table_id)
        return _move(request, table_id)
    except Table.DoesNotExist:
        raise Http404 from None
    except Refused as refusal:
        return answer(request, load(request, table_id), notice=str(refusal))


@require_POST
@player_required
def new_game(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    key = cleaned(KeyForm, request.POST)["key"]
    load(request, table_id)
    try:
        ledger.top_up(request.user, key)
    except Refused as refusal:
        return answer(request, load(request, table_id), notice=str(refusal))
    return answer(request, load(request, table_id))


@require_POST
@player_required
def coach(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    state = load(request, table_id)
    mode, bet = cleaned(CoachForm, request.POST)["coach"], state.bet_to_move
    if request.user.coach == Player.Coach.ALWAYS and bet and bet.player == request.user:
        with suppress(Refused):  # The values of this move have been seen.
            state = play.take_hint(table_id, request.user, state.round.pk, state.round.step)
    grading.set_coach(request.user, mode)
    return answer(request, state)


@player_required
def leave(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    """POST ends the sitting; GET sums it up."""
    state = load(request, table_id)
    if request.method == "POST":
        if state.table.shared:
            shared_tables.walk_away(table_id, request.user)
        else:
            seating.leave(state, request.user)
        return redirect(request.path)
    seat = state.table.seats.filter(player=request.user).first()
    if not seat or not seat.left_at:
        return redirect(state.table if seat else "home")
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
            return answer(request, state)
    state = load(request, table_id)
    play.check_open_for_bet(state, request.user, data["round"])
    typed = {name: request.POST.get(name, "")[:ECHO_LIMIT] for name in ("bet", "client_seed")}
    errors = {name: str(found[0]) for name, found in form.errors.items()}
    return show(
        request, state, bet_error=errors.get("bet"), seed_error=errors.get("client_seed"), **typed
    )


def _move(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    data = cleaned(MoveForm, request.POST)
    state = play.make_move(table_id, request.user, data["round"], data["step"], data["move"])
    return answer(request, state)
