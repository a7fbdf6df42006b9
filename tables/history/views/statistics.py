"""A player's statistics in one game, and the rounds behind each kind of mistake."""

from django.core.paginator import Paginator
from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from tables.games.views import game_context
from tables.history.presenters.mistakes import by_kind
from tables.history.presenters.statistics import statistics_of
from tables.models import Transfer
from tables.web.access import PlayerRequest, player_required
from tables.web.paging import page_of

KINDS_A_PAGE = 12
ROUNDS_A_PAGE = 25


@require_safe
@player_required
def statistics(request: PlayerRequest, slug: str) -> HttpResponse:
    context = game_context(slug)
    game, player = context["game"], request.user
    mistakes = by_kind(player.mistakes.in_euros(), game)
    kinds = Paginator(mistakes.kinds, KINDS_A_PAGE).get_page(request.GET.get("page"))
    prefetch_related_objects([kind.latest for kind in kinds], "bet")
    context |= {
        "statistics": statistics_of(player, game),
        "kinds": kinds,
        "new_games": player.account.transfers.filter(kind=Transfer.Kind.TOP_UP).count(),
        "by_chart": mistakes.by_chart,
    }
    return render(request, "history/statistics.html", context)


@require_safe
@player_required
def mistake(request: PlayerRequest, slug: str, mistake_id: int) -> HttpResponse:
    """Every round with a mistake of this one's kind."""
    context = game_context(slug)
    own = request.user.mistakes.in_euros().filter(game=context["game"])
    alike = own.like(get_object_or_404(own, pk=mistake_id))
    if not (kinds := by_kind(alike, context["game"]).kinds):
        return redirect("statistics", slug)
    rows = alike.filter(options__in=kinds[0].options).select_related("bet")
    context |= {"kind": kinds[0], "page": page_of(rows, "pk", request.GET, ROUNDS_A_PAGE)}
    return render(request, "history/mistake.html", context)
