"""Sending a reaction."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tables.core.refusals import Refused, explain
from tables.models.tables import Reaction
from tables.play.services import reactions
from tables.web.access import PlayerRequest, player_required

from .respond import handle_table_errors, load


class ReactionForm(forms.Form):
    reaction = forms.TypedChoiceField(choices=Reaction, coerce=Reaction)
    sent = forms.IntegerField()


@require_POST
@player_required
@handle_table_errors
def react(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    """Sends a reaction. HTMX gets no table back, which could arrive after a move's newer one."""
    problem = _send(request, table_id)
    if request.htmx:
        return HttpResponse(escape(problem), status=200 if problem else 204)
    if problem:
        messages.info(request, problem)
    return redirect("table", table_id)


def _send(request: PlayerRequest, table_id: UUID) -> str:
    """Returns why it was not sent, or nothing."""
    form = ReactionForm(request.POST)
    if not form.is_valid():
        load(request, table_id)  # Another player's own table is a 404, whatever the form holds.
        return _("Choose one of the reactions on offer.")
    reaction, sent = form.cleaned_data["reaction"], form.cleaned_data["sent"]
    try:
        reactions.react(table_id, request.user, reaction, sent)
    except Refused as refusal:
        return explain(refusal)
    return ""
