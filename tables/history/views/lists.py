"""The player's rounds and matches, and the statement of their account."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.felt.finished_bet import FinishedBet
from tables.history.forms import FilterForm
from tables.matches.presenters.summary import match_row
from tables.matches.services.lifecycle import settle_some
from tables.models import Match
from tables.web.access import PlayerRequest, player_required
from tables.web.paging import page_of

ROUNDS_PER_PAGE = 20
MATCHES_PER_PAGE = 10
TRANSFERS_PER_PAGE = 50


@require_safe
@player_required
def history(request: PlayerRequest) -> HttpResponse:
    player, form = request.user, FilterForm(request.GET, request.user)
    if not form.is_valid():
        return bad_filter(request, form)
    bets = form.bets_of(player)
    page = page_of(bets.with_details(), "number", request.GET, ROUNDS_PER_PAGE)
    open_bets = player.bets.in_play().filter(match=None)
    context = {
        "form": form,
        "page": page,
        "rows": [FinishedBet(bet) for bet in page.rows],
        "open_bets": open_bets.select_related("game", "round__table"),
    }
    if page.rows:
        context["totals"] = bets.totals() if form.query else player.account
    else:
        context["has_matches"] = Match.objects.of(player).exists()
    return render(request, "history/history.html", context)


def bad_filter(request: PlayerRequest, form: FilterForm) -> HttpResponse:
    return render(request, "history/history.html", {"form": form}, status=400)


@require_safe
@player_required
def matches(request: PlayerRequest) -> HttpResponse:
    own = Match.objects.of(request.user)
    settle_some(own)
    paginator = Paginator(own.for_lists().order_by("-opened_at", "pk"), MATCHES_PER_PAGE)
    page = paginator.get_page(request.GET.get("page"))
    context = {"page": page, "rows": [match_row(match, request.user.pk) for match in page]}
    return render(request, "history/matches.html", context)


@require_safe
@player_required
def statement(request: PlayerRequest) -> HttpResponse:
    transfers = request.user.account.transfers.select_related("bet__game")
    page = page_of(transfers, "pk", request.GET, TRANSFERS_PER_PAGE)
    return render(request, "history/statement.html", {"page": page})
