"""The Rematch button, and the news that someone else has tapped it."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from tables.core.money import in_chips
from tables.core.refusals import Refused, explain
from tables.matches.presenters.rematch import rematch_offer
from tables.matches.presenters.summary import match_summary
from tables.matches.services import entries
from tables.models import Match
from tables.web.access import PlayerRequest, player_required

from . import against_computer
from .access import load_match


@require_http_methods(["GET", "HEAD", "POST"])
@player_required
@in_chips()
def rematch(request: PlayerRequest, match_id: UUID) -> HttpResponse:
    match = load_match(request, match_id)
    if request.method != "POST":
        return _news(request, match) if request.htmx else redirect(match)
    if match.level and match.host_id == request.user.pk:
        level = request.POST.get("level") or match.level
        return against_computer.start(request, request.user, match.game, level)
    try:
        return redirect(entries.rematch(match.pk, request.user))
    except Refused as refusal:
        messages.error(request, explain(refusal))
        return redirect(match)


def _news(request: PlayerRequest, match: Match) -> HttpResponse:
    offer = rematch_offer(match, request.user)
    if offer and offer.watch and offer.version == request.GET.get("version", ""):
        return HttpResponse(status=204)  # Nothing is swapped, so the button keeps the focus.
    context = {"match": match_summary(match), "rematch": offer, "group": bool(match.group_id)}
    return render(request, "matches/results/rematch.html", context)
