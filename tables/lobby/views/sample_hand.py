"""The front page's hand to try. Nothing is stored: the cards and the move are in the address."""

from random import Random

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.coach.drills import parse_drill
from tables.core.faults import coach_may_fail
from tables.games.presenters.choice import default_game
from tables.lobby.presenters.sample_hand import deal, sample_hand
from tables.models import HouseRules

random = Random()


def sample_context(request: HttpRequest, game: HouseRules) -> dict[str, object]:
    context: dict[str, object] = {"sample_game": game}
    with coach_may_fail():
        try:
            situation = parse_drill(game.rules, request.GET["cards"])
            move = request.GET.get("move", "")
        except (KeyError, ValueError):
            situation, move = deal(game.rules, random), ""
            context["impossible_hand"] = "cards" in request.GET
        context["sample"] = sample_hand(situation, move)
    return context


@require_safe
def fragment(request: HttpRequest) -> HttpResponse:
    """For HTMX. Without JavaScript, the same form goes to the front page."""
    game = default_game(list(HouseRules.objects.offered()))
    if not game:
        raise Http404
    context = sample_context(request, game) | {"swapped": True}
    return render(request, "lobby/sample_hand.html", context)
