"""The place called Tools."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from tables.lobby.presenters.games import house_edge, with_variants
from tables.models import HouseRules
from tables.web.access import with_a_name
from tables.web.links import command_to_run_a_bot


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    games = list(HouseRules.objects.offered_to(request.user.pk))
    charts = [
        # Own rules get no edge here: a page cannot analyse them all.
        (game, line, "" if game.unlisted else house_edge(game))
        for main in with_variants(games)
        for game, line in main.variants
    ]
    return render(request, "lobby/tools.html", {"charts": charts})


@require_safe
def bots(request: HttpRequest) -> HttpResponse:
    """How to write a bot. The arena needs no site, so this stays if bots are switched off."""
    context = {
        "run_bot": command_to_run_a_bot(request),
        "own_bots": with_a_name(request, reverse("own-bots")),
        "bots_allowed": settings.BOTS_ALLOWED,
    }
    return render(request, "lobby/bots.html", context)
