"""A match that has ended: its result, a player's rounds and their record, the host's pages."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.core.money import in_chips
from tables.matches.presenters.comparison import deals, rounds_played
from tables.matches.presenters.rematch import rematch_offer
from tables.matches.presenters.result import match_result
from tables.matches.presenters.rounds import match_rounds
from tables.matches.presenters.spreadsheet import match_spreadsheet
from tables.matches.presenters.summary import can_help_log_in, match_summary, name_of
from tables.models import Match, Player
from tables.records.write import document
from tables.web import errors
from tables.web.access import PlayerRequest, Request, player_required
from tables.web.spreadsheets import csv_response

from .access import load_match

ROUNDS_A_PAGE = 10


@in_chips()
def page(request: Request, match: Match) -> HttpResponse:
    """Shows the result at the match's own address, to anyone who may see it."""
    context: dict[str, object] = {
        "match": match_summary(match),
        "result": match_result(match, request.user.pk, everyone="all" in request.GET),
        "hosting": match.host_id == request.user.pk,
        "can_help": can_help_log_in(match, request.user.pk),
        "rematch": rematch_offer(match, request.user) if request.user.is_authenticated else None,
    }
    if match.group and match.admits(request.user.pk):
        leading = match.group.members.leaders().filter(player=request.user.pk).exists()
        context |= {
            "group": match.group,
            "struck_out": match.struck_out,
            "can_strike_out": leading and match.started_at and match.season == match.group.season,
        }
    return render(request, "matches/results/page.html", context)


@require_safe
@player_required
@in_chips()
def rounds(request: PlayerRequest, match_id: UUID) -> HttpResponse:
    """Shows the viewer's own rounds. The host gets anyone's with `?player=`."""
    match = load_match(request, match_id)
    player = _chosen_player(request, match)
    if not match.ended_at:
        return _not_yet(request)
    bets = match.bets.played_out().filter(player=player).with_details()
    paginator = Paginator(bets.order_by("round__number"), ROUNDS_A_PAGE)
    page = paginator.get_page(request.GET.get("page"))
    context = {
        "match": match_summary(match),
        "page": page,
        "rounds": match_rounds(match, list(page), compared=player == request.user),
        "other": "" if player == request.user else name_of(player),
    }
    return render(request, "matches/results/rounds.html", context)


def _chosen_player(request: PlayerRequest, match: Match) -> Player:
    allowed = match.entries.select_related("player")
    if match.host_id != request.user.pk:
        allowed = allowed.filter(player=request.user)
    try:
        player_id = int(request.GET.get("player", request.user.pk))
    except ValueError:
        raise Http404 from None
    return get_object_or_404(allowed, player__id=player_id).player


@require_safe
@player_required
@in_chips()
def comparison(request: PlayerRequest, match_id: UUID) -> HttpResponse:
    match = load_match(request, match_id)
    if match.host_id != request.user.pk or not match.duplicate:
        raise Http404
    if not match.ended_at:
        return _not_yet(request)
    page = Paginator(rounds_played(match), ROUNDS_A_PAGE).get_page(request.GET.get("page"))
    context = {"match": match_summary(match), "page": page, "deals": deals(match, list(page))}
    return render(request, "matches/results/comparison.html", context)


@require_safe
@player_required
def as_csv(request: PlayerRequest, match_id: UUID) -> HttpResponse:
    match = load_match(request, match_id)
    if match.host_id != request.user.pk:
        raise Http404
    if not match.ended_at:
        return _not_yet(request)
    name = f"match-{match.opened_at:%Y-%m-%d}-{match.code}.csv"
    return csv_response(match_spreadsheet(match), name)


def _not_yet(request: Request) -> HttpResponse:
    text = _("The results come when the match has ended.")
    return errors.page(request, 403, _("The match has not ended"), text, again=request.path)


@require_safe
@player_required
def record(request: PlayerRequest, match_id: UUID) -> HttpResponse:
    match = load_match(request, match_id)
    if match.host_id != request.user.pk and not match.entries.filter(player=request.user).exists():
        raise Http404
    if not match.ended_at:
        text = _("The record holds the seeds, so you can download it once the match has ended.")
        return errors.page(request, 403, _("The match has not ended"), text, again=request.path)
    bets = match.bets.filter(player=request.user).played_out().for_records()
    return HttpResponse(
        document(bets.order_by("round__number")),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="match-{match_id}.json"'},
    )
