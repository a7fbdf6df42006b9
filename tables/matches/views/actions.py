"""What the host, and a player who changes their mind, can do on a match's page."""

from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tables.core.refusals import Refused, explain
from tables.matches.forms import StartForm
from tables.matches.services import entries, lifecycle
from tables.web.access import PlayerRequest, player_required

from .access import load_match
from .page import to_table_or_page

View = Callable[[PlayerRequest, UUID], HttpResponse]


class EntryForm(forms.Form):
    entry = forms.IntegerField()


def match_action(view: View) -> Callable[..., HttpResponse]:
    """A player's POST. A refusal is shown on the match's page."""

    @require_POST
    @player_required
    @wraps(view)
    def guarded(request: PlayerRequest, match_id: UUID) -> HttpResponse:
        load_match(request, match_id)
        try:
            return view(request, match_id)
        except Refused as refusal:
            messages.error(request, explain(refusal))
            return redirect("match", match_id)

    return guarded


@match_action
def start(request: PlayerRequest, match_id: UUID) -> HttpResponse:
    form = StartForm(request.POST)
    if not form.is_valid():
        messages.error(request, str(next(iter(form.errors.values()))[0]))
        return redirect("match", match_id)
    lifecycle.start(match_id, request.user, **form.cleaned_data)
    return to_table_or_page(match_id, request.user)


@match_action
def withdraw(request: PlayerRequest, match_id: UUID) -> HttpResponse:
    entries.withdraw(match_id, request.user, bots="bots" in request.POST)
    return redirect("match", match_id)


@match_action
def remove(request: PlayerRequest, match_id: UUID) -> HttpResponse:
    form = EntryForm(request.POST)
    if form.is_valid():
        entries.remove(match_id, request.user, form.cleaned_data["entry"])
    else:
        messages.error(request, _("Choose the player to remove."))
    return redirect("match", match_id)


@match_action
def readmit(request: PlayerRequest, match_id: UUID) -> HttpResponse:
    form = EntryForm(request.POST)
    if form.is_valid():
        entries.readmit(match_id, request.user, form.cleaned_data["entry"])
    else:
        messages.error(request, _("Choose the player to let back in."))
    return redirect("match", match_id)


@match_action
def close_joining(request: PlayerRequest, match_id: UUID) -> HttpResponse:
    lifecycle.close_joining(match_id, request.user)
    return redirect("match", match_id)


@match_action
def end(request: PlayerRequest, match_id: UUID) -> HttpResponse:
    lifecycle.end(match_id, request.user)
    return redirect("match", match_id)
