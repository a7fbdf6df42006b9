"""Who has won most at a game, this week and ever."""

import time
from datetime import datetime, timedelta

from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from tables.models import Bet, HouseRules, Player, Round
from tables.services import deadlines, players

from .access import PlayerRequest, player_required
from .coach.rules import game_context

LISTED = 50
QUICK = 0.05  # Seconds. A sum that took longer is kept for a while: at most a minute.


def week_start() -> datetime:
    """Monday, in the site's own time zone, so that everyone has the same week."""
    now = timezone.localtime(timezone=timezone.get_default_timezone())
    return (now - timedelta(days=now.weekday())).replace(hour=0, minute=0, second=0, microsecond=0)


@require_safe
def leaderboard(request: HttpRequest, slug: str) -> HttpResponse:
    context = game_context(slug)
    if context["game"].unlisted:
        raise Http404
    deadlines.catch_up(Round.objects.filter(table__game=context["game"]))
    since = None if request.GET.get("period") == "all" else week_start()
    # Read afresh, so that leaving the board, or the site, takes effect at once.
    names = dict(Player.objects.filter(ranked=True, is_active=True).values_list("pk", "name"))
    rows, rank, last = [], 0, None
    standings = [row for row in _standings(context["game"], since) if row[0] in names]
    for place, (player_id, net, rounds) in enumerate(standings, 1):
        rank, last = rank if net == last else place, net
        own = player_id == request.user.pk
        if own or place <= LISTED:
            rows.append(
                {"rank": rank, "name": names[player_id], "net": net, "rounds": rounds, "own": own}
            )
    return render(request, "coach/leaderboard.html", context | {"rows": rows, "since": since})


@require_POST
@player_required
def appear(request: PlayerRequest, slug: str) -> HttpResponse:
    players.set_ranked(request.user, request.POST.get("ranked") != "no")
    return redirect("leaderboard", slug)


def _standings(game: HouseRules, since: datetime | None) -> list[tuple[int, int, int]]:
    key = f"standings:{game.pk}:{since and since.date()}"
    standings: list[tuple[int, int, int]] | None = cache.get(key)
    if standings is None:
        start = time.monotonic()
        bets = Bet.objects.filter(game=game)
        standings = list((bets.filter(placed_at__gte=since) if since else bets).standings())
        if (took := time.monotonic() - start) > QUICK:
            cache.set(key, standings, min(60, 100 * took))
    return standings
