"""The place called Tools."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.lobby.presenters.games import house_edge, with_variants
from tables.models import HouseRules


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
