"""The front page's hand to try. Nothing is stored: the cards and the moves are in the address."""

from random import Random

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.coach.drills import parse_drill
from tables.core.faults import coach_may_fail
from tables.games.presenters.choice import usual_game
from tables.lobby.presenters.sample_hand import deal, sample_hand
from tables.models import HouseRules
from tables.trainer.guide.presenters.stacked_round import moves_in

random = Random()


def sample_context(request: HttpRequest, game: HouseRules) -> dict[str, object]:
    context: dict[str, object] = {}
    with coach_may_fail():
        try:
            situation = parse_drill(game.rules, request.GET["cards"])
            context["sample"] = sample_hand(situation, moves_in(request.GET))
        except (KeyError, ValueError):
            context["sample"] = sample_hand(deal(game.rules, random), [])
            context["impossible_hand"] = "cards" in request.GET
    return context


@require_safe
def fragment(request: HttpRequest) -> HttpResponse:
    """For HTMX. Without JavaScript, the same form goes to the front page."""
    game = usual_game(None)
    if not game:
        raise Http404
    context = sample_context(request, game) | {"swapped": True}
    return render(request, "lobby/sample_hand.html", context)
