"""The ways to learn a game, and the chart of what a player knows."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.coach.chart import upcard_ranks
from tables.coach.counting import has_count
from tables.felt import wording
from tables.games.presenters.strategy_chart import chart_key
from tables.games.services import strategies
from tables.games.views import game_context
from tables.models import Progress
from tables.trainer.daily.presenters.today import daily_status
from tables.trainer.guests.views import learner_id

from .presenters import marked_chart, summary


@require_safe
def train(request: HttpRequest, slug: str) -> HttpResponse:
    context = game_context(slug)
    game = context["game"]
    strategies.prepare(game)
    context |= {
        "summary": summary(
            game.strategy, Progress.objects.of(learner_id(request), game).memories()
        ),
        "has_count": has_count(game.rules),
        "daily": daily_status(request.user if request.user.is_authenticated else None),
    }
    return render(request, "trainer/progress/train.html", context)


@require_safe
def progress(request: HttpRequest, slug: str) -> HttpResponse:
    context = game_context(slug)
    game = context["game"]
    strategies.prepare(game)
    memories = Progress.objects.of(learner_id(request), game).memories()
    context |= {
        "summary": summary(game.strategy, memories),
        "chart": marked_chart(game.strategy, memories),
        "upcards": [wording.card_index(rank) for rank in upcard_ranks(game.rules)],
        "key": chart_key(game.strategy.chart),
    }
    return render(request, "trainer/progress/page.html", context)
