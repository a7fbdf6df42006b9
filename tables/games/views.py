"""A game's rules page, with its house edge, its strategy chart and, in a shoe, its indices."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from tables.coach.chart import upcard_ranks
from tables.coach.counting import has_count
from tables.felt import wording
from tables.felt.advice import percent
from tables.games.presenters.indices import counting_view
from tables.games.presenters.strategy_chart import SHAPES, cell_code, chart_key, row_heading
from tables.models import HouseRules
from tables.web.links import link_for_others

from .forms import RulesForm
from .services import strategies


def game_context(slug: str) -> dict[str, Any]:
    """What the pages about one game share."""
    return {"game": get_object_or_404(HouseRules, slug=slug), "games": HouseRules.objects.offered()}


@require_safe
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    context = game_context(slug)
    game = context["game"]
    strategies.prepare(game)
    rules, strategy = game.rules, game.strategy
    chart = strategy.chart
    edge = -strategy.expected_return
    context |= {
        "edge": percent(abs(edge), 2),
        "edge_per_100": abs(edge) * 100_00,
        "favours_player": edge < 0,
        "upcards": [wording.card_index(rank) for rank in upcard_ranks(rules)],
        "chart": [
            (
                SHAPES[kind],
                [
                    (
                        row_heading(kind, hand),
                        [(c.best, cell_code(c)) for c in row],
                    )
                    for hand, row in rows.items()
                ],
            )
            for kind, rows in chart.items()
        ],
        "counting": counting_view(strategy) if has_count(rules) else None,
        "key": chart_key(chart),
    }
    context["change_rules"] = reverse("own-table", query=RulesForm.query_for(rules))
    if context["game"].unlisted:
        context["link"] = link_for_others(request, request.path)
    return render(request, "games/rules.html", context)
