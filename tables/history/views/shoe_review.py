"""The review of one shoe, for a player who bet in it."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_list_or_404, render
from django.views.decorators.http import require_safe

from tables.coach.counting import has_count
from tables.core.money import in_chips
from tables.history.presenters.shoe_review import shoe_review
from tables.models import Round
from tables.web.access import PlayerRequest, player_required


@require_safe
@player_required
def review(request: PlayerRequest, shoe_id: UUID) -> HttpResponse:
    own = request.user.bets.in_shoe(shoe_id).select_related("round__table__game")
    bets = get_list_or_404(own.prefetch_related("round__bets").order_by("round__number"))
    table = bets[0].round.table
    if not has_count(table.game.rules):
        raise Http404
    context: dict[str, object] = {
        "table": table,
        "ended_at": bets[-1].round.finished_at,
        "in_play": not table.match_id and Round.objects.open().filter(shoe=shoe_id).exists(),
    }
    with in_chips(bool(table.match_id)):
        context["review"] = shoe_review(bets)
        return render(request, "history/shoe_review/page.html", context)
