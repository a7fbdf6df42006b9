"""What a player does at any table: one view for each action."""

from uuid import UUID

from django.core.exceptions import BadRequest
from django.db.models import Sum
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from tables.core import ledger
from tables.core.refusals import Code, Refused
from tables.play.forms import BetForm, CoachForm, KeyForm, MoveForm, StepForm
from tables.play.services import bets_and_moves, hints, sittings
from tables.web.access import PlayerRequest, player_required

from .respond import explain_at, handle_table_errors, load, render_table, respond, view_for

ECHO_LIMIT = 200  # Characters of a refused field that are shown again.
ABOUT_THE_AMOUNT = {
    Code.BET_IS_FIXED,
    Code.BET_TOO_LOW,
    Code.BET_TOO_HIGH,
    Code.BET_OFF_STEP,
    Code.INSUFFICIENT_FUNDS,
}


@require_POST
@player_required
@handle_table_errors
def move(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    form = MoveForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    data = form.cleaned_data
    state = bets_and_moves.make_move(
        table_id, request.user, data["round"], data["step"], data["move"]
    )
    return respond(request, state)


@player_required
@handle_table_errors
def bet(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    if request.method != "POST":  # Without JavaScript, a refused bet is shown at this address.
        return redirect(load(request, table_id).table)
    form = BetForm(request.POST)
    if not form.is_valid():
        return _refused_bet(request, table_id, form)
    data = form.cleaned_data
    try:
        state = bets_and_moves.place_bet(
            table_id, request.user, data["round"], data["bet"], data["client_seed"]
        )
    except Refused as refusal:
        if refusal.code not in ABOUT_THE_AMOUNT:
            raise
        return _refused_bet(request, table_id, form, refusal)
    return respond(request, state)


def _refused_bet(
    request: PlayerRequest, table_id: UUID, form: BetForm, refusal: Refused | None = None
) -> HttpResponse:
    """The table again, with what was typed and what is wrong with it."""
    if form.has_error("round"):
        raise BadRequest
    state = load(request, table_id)
    bets_and_moves.check_open_for_bet(state, request.user, form.cleaned_data["round"])
    if refusal:
        form.add_error("bet", explain_at(state, refusal))
    view = view_for(request, state)
    if view.bet:
        view.bet.amount = request.POST.get("bet", "")[:ECHO_LIMIT]
        view.bet.client_seed = request.POST.get("client_seed", "")[:ECHO_LIMIT]
        view.bet.error = " ".join(map(str, form["bet"].errors))
        view.bet.seed_error = " ".join(map(str, form["client_seed"].errors))
    return render_table(request, view)


@require_POST
@player_required
@handle_table_errors
def hint(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    form = StepForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    data = form.cleaned_data
    return respond(request, hints.take_hint(table_id, request.user, data["round"], data["step"]))


@require_POST
@player_required
@handle_table_errors
def coach(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    load(request, table_id)  # Nothing changes for a table that is not theirs.
    form = CoachForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    hints.set_coach(request.user, form.cleaned_data["coach"])
    return respond(request, load(request, table_id))


@require_POST
@player_required
@handle_table_errors
def new_game(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    form = KeyForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    if load(request, table_id).format.in_chips:  # This is also the 404 for another's table.
        raise Refused(Code.NO_NEW_CHIPS)
    ledger.top_up(request.user, form.cleaned_data["key"])
    return respond(request, load(request, table_id))


@player_required
@handle_table_errors
def leave(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    """POST ends the sitting; GET sums it up. A match keeps the seat, and has its own page."""
    if request.method == "POST":
        sittings.leave(table_id, request.user)
        return redirect("leave", table_id)
    table = load(request, table_id).table
    if table.match:
        return redirect(table.match)
    seat = table.seats.filter(player=request.user).first()
    if not seat or not seat.left_at:
        return redirect(table if seat else "home")
    bets = request.user.bets.filter(round__table=table)
    context = {
        "table": table,
        "totals": bets.filter(round__finished_at__gte=seat.since).totals(),
        "in_play": bets.in_play().aggregate(staked=Sum("staked"))["staked"],
    }
    return render(request, "play/left.html", context)
