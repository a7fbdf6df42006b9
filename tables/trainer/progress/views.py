"""The place called Learn, and the chart of what a player knows."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from tables.coach.chart import upcard_ranks
from tables.coach.counting import has_count
from tables.felt import wording
from tables.games.presenters.strategy_chart import chart_key
from tables.games.services import strategies
from tables.games.views import game_context
from tables.models import HouseRules, Player, Progress
from tables.trainer.daily.presenters.today import daily_status
from tables.trainer.guests.views import find_guest, learner_id

from .presenters import game_to_learn, marked_chart, next_to_learn, summary, what_i_know


class GameForm(forms.Form):
    game = forms.ModelChoiceField(HouseRules.objects.all(), to_field_name="slug")


@require_safe
def learn(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    """The ways to learn the game that the address names, or else the usual one."""
    player = request.user if request.user.is_authenticated else None
    learner = player or find_guest(request)
    game = get_object_or_404(HouseRules, slug=slug) if slug else _chosen_game(request, learner)
    context: dict[str, Any] = {
        "next": next_to_learn(learner, game),
        "daily": daily_status(player),
    }
    if game:
        games = HouseRules.objects.offered()
        context |= {
            "game": game,
            "games": games,
            "counted_game": next((each for each in (game, *games) if has_count(each.rules)), game),
            "summary": what_i_know(learner.pk if learner else None, game),
        }
    return render(request, "trainer/progress/learn.html", context)


def _chosen_game(request: HttpRequest, learner: Player | None) -> HouseRules | None:
    form = GameForm(request.GET)
    return form.cleaned_data["game"] if form.is_valid() else game_to_learn(learner)


@require_safe
def progress(request: HttpRequest, slug: str) -> HttpResponse:
    context = game_context(slug)
    game = context["game"]
    strategies.prepare(game)
    memories = Progress.objects.memories_for(learner_id(request), game)
    context |= {
        "summary": summary(game.strategy, memories),
        "chart": marked_chart(game.strategy, memories),
        "upcards": [wording.card_index(rank) for rank in upcard_ranks(game.rules)],
        "key": chart_key(game.strategy.chart),
    }
    return render(request, "trainer/progress/page.html", context)
