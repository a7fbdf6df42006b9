"""A game's leaderboards, for winnings and for skill, this week and ever."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from tables.games.views import game_context
from tables.history.presenters.leaderboard import skill_board, week_start, winnings_board
from tables.history.services import set_ranked
from tables.models import Round
from tables.play.services import deadlines
from tables.web.access import PlayerRequest, player_required


@require_safe
def leaderboard(request: HttpRequest, slug: str) -> HttpResponse:
    context = game_context(slug)
    game = context["game"]
    if game.unlisted:
        raise Http404
    in_play = Round.objects.filter(table__game=game, table__match=None, bets__isnull=False)
    deadlines.settle_overdue(in_play.distinct())
    since = None if request.GET.get("period") == "all" else week_start()
    by_skill = request.GET.get("by") == "skill"
    board = (skill_board if by_skill else winnings_board)(game, since, request.user.pk)
    context |= {"board": board, "by_skill": by_skill, "since": since}
    return render(request, "history/leaderboard.html", context)


@require_POST
@player_required
def appear(request: PlayerRequest, slug: str) -> HttpResponse:
    set_ranked(request.user, request.POST.get("ranked") != "no")
    return redirect(reverse("leaderboard", args=[slug], query=request.GET))
