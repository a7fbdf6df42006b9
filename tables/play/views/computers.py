"""Choosing how many computer players sit at a table."""

from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from tables.play.forms import ComputersForm
from tables.play.services import computer_seats
from tables.web.access import PlayerRequest, player_required

from .respond import handle_table_errors, load, respond


@require_POST
@player_required
@handle_table_errors
def choose(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    form = ComputersForm(request.POST)
    if not form.is_valid():
        load(request, table_id)  # Another player's table is a 404, whatever the form holds.
        raise BadRequest
    number = form.cleaned_data["computers"]
    return respond(request, computer_seats.set_computers(table_id, request.user, number))
