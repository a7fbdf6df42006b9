"""Opening a shared table, taking a seat, and the host's controls."""

from uuid import UUID

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from tables.core.refusals import Code, Refused, explain
from tables.engine.rules import MAX_SEATS
from tables.games.forms import GameChoiceForm
from tables.models import Player, Table
from tables.play.forms import RemoveForm, TurnTimeForm
from tables.play.services import shared_tables
from tables.web.access import PlayerRequest, Request, player_required
from tables.web.links import link_for_others, qr_code_response
from tables.web.resends import form_key

from .respond import handle_table_errors, respond

USUAL_SEATS = 5


class NewTableForm(GameChoiceForm):
    seats = forms.TypedChoiceField(
        label=_("Seats"),
        choices=[(n, n) for n in range(2, MAX_SEATS + 1)],
        coerce=int,
        initial=USUAL_SEATS,
    )
    computers = forms.TypedChoiceField(
        label=_("Computer players"),
        choices=[(n, n) for n in range(MAX_SEATS)],
        coerce=int,
        required=False,
        help_text=_("They fill empty seats, and give them up to people who arrive."),
    )
    listed = forms.BooleanField(
        label=_("List it under Friends"),
        required=False,
        help_text=_("Otherwise, only those who have its link can find it."),
    )

    def __init__(self, data: QueryDict | None, player: Player, wanted: str) -> None:
        super().__init__(data, player, wanted)
        for game in self.games:
            if game.slug == wanted:  # One deck may be too few for the usual number.
                self.initial["seats"] = min(USUAL_SEATS, game.rules.max_seats)

    def clean_computers(self) -> int:
        computers: int = self.cleaned_data["computers"] or 0
        seats = self.cleaned_data.get("seats", MAX_SEATS)
        if computers >= seats:
            message = _("One seat is yours. Choose at most %(most)d, or more seats.")
            raise forms.ValidationError(message, params={"most": seats - 1})
        return computers


@player_required
def new(request: PlayerRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = NewTableForm(data, request.user, request.GET.get("game", "casino"))
    if form.is_valid():
        game, seats, listed = (form.cleaned_data[name] for name in ("game", "seats", "listed"))
        try:
            table = shared_tables.open_table(
                request.user,
                game.pk,
                seats,
                listed=listed,
                computers=form.cleaned_data["computers"],
                receipt_key=form_key(request),
            )
            return redirect(table)
        except Refused as refusal:
            form.add_error(
                "game" if refusal.code is Code.GAME_RETIRED else "seats", explain(refusal)
            )
    return render(request, "play/new.html", {"form": form})


@require_safe
def qr_code(request: Request, table_id: UUID) -> HttpResponse:
    table = get_object_or_404(Table.objects.shared(), pk=table_id)
    return qr_code_response(link_for_others(request, table.get_absolute_url()))


@require_POST
@player_required
@handle_table_errors
def sit(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    return respond(request, shared_tables.sit_down(table_id, request.user))


@require_POST
@player_required
@handle_table_errors
def remove(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    form = RemoveForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    return respond(request, shared_tables.remove(table_id, request.user, form.cleaned_data["seat"]))


@require_POST
@player_required
@handle_table_errors
def turn_time(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    form = TurnTimeForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    seconds = form.cleaned_data["seconds"]
    return respond(request, shared_tables.set_turn_time(table_id, request.user, seconds))


@require_POST
@player_required
@handle_table_errors
def close(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    return respond(request, shared_tables.close(table_id, request.user))
