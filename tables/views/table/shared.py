"""Opening a shared table, taking a seat, the host's controls, and polling."""

from contextlib import suppress
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from tables.engine.rules import MAX_SEATS
from tables.models import HouseRules, Player, Table, TableState
from tables.models.tables import TURN_TIMES
from tables.services import shared_tables
from tables.services.errors import Refused, Retired
from tables.views.access import PlayerRequest, Request, player_required, to_login
from tables.views.forms import cleaned
from tables.views.lobby import sign_up

from .respond import answer, load, show


class NewTableForm(forms.Form):
    game = forms.ModelChoiceField(
        HouseRules.objects.offered(), label=_("Game"), to_field_name="slug", empty_label=None
    )
    seats = forms.TypedChoiceField(
        label=_("Seats"), choices=[(n, n) for n in range(2, MAX_SEATS + 1)], coerce=int, initial=5
    )
    listed = forms.BooleanField(
        label=_("List it in the lobby"),
        required=False,
        help_text=_("Otherwise, only those who have its link can find it."),
    )


class HostForm(forms.Form):
    seat = forms.IntegerField(required=False)  # To remove.
    seconds = forms.TypedChoiceField(
        choices=[(s, s) for s in TURN_TIMES], coerce=int, required=False
    )


@player_required
def new(request: PlayerRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = NewTableForm(data, initial={"game": "casino"})
    if form.is_valid():
        game, seats, listed = (form.cleaned_data[name] for name in ("game", "seats", "listed"))
        try:
            return redirect(shared_tables.open_table(request.user, game.pk, seats, listed=listed))
        except Refused as refusal:
            form.add_error("game" if isinstance(refusal, Retired) else "seats", str(refusal))
    return render(request, "table/new.html", {"form": form})


def arrive(request: Request, table_id: UUID) -> HttpResponseBase:
    """A visitor at a table's link: they can watch, and a name seats them."""
    if not Table.objects.filter(pk=table_id, size__gt=1).exists() or request.htmx:
        return to_login(request)
    form = sign_up(request)
    if isinstance(request.user, Player):
        return _sit(request, request.user, table_id)
    return show(request, load(request, table_id), form=form)


@require_POST
@player_required
def sit(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    load(request, table_id)
    return _sit(request, request.user, table_id)


@require_POST
@player_required
def host(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    load(request, table_id)
    data, notice = cleaned(HostForm, request.POST), ""
    try:
        if data["seat"] is not None:
            shared_tables.remove(table_id, request.user, data["seat"])
        elif data["seconds"]:
            shared_tables.set_turn_time(table_id, request.user, data["seconds"])
        elif "close" in request.POST:
            shared_tables.close(table_id, request.user)
    except Refused as refusal:
        notice = str(refusal)
    return answer(request, load(request, table_id), notice)


@require_safe
def poll(request: Request, table_id: UUID) -> HttpResponse:
    """204 while the table is as the browser has it. That is one read, and no lock."""
    with suppress(KeyError, ValueError):
        if TableState.still_at(UUID(request.GET["round"]), int(request.GET["revision"])):
            return HttpResponse(status=204)
    return show(request, load(request, table_id))


def _sit(request: Request, player: Player, table_id: UUID) -> HttpResponse:
    try:
        return answer(request, shared_tables.sit_down(table_id, player))
    except Refused as refusal:
        return answer(request, load(request, table_id), str(refusal))
