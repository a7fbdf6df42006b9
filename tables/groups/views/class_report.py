"""A class's report, for its leaders. A club has none."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.games.presenters.choice import usual_game
from tables.games.services import strategies
from tables.groups.presenters.class_report import class_report
from tables.groups.presenters.spreadsheets import class_rows
from tables.matches.services.lifecycle import settle_some
from tables.models import HouseRules, Match, Member
from tables.web.access import PlayerRequest
from tables.web.spreadsheets import csv_response

from .access import leader_required


@require_safe
@leader_required
def page(request: PlayerRequest, member: Member) -> HttpResponse:
    game = _prepare(request, member)
    context = {
        "group": member.group,
        "leading": True,
        "game": game,
        "games": HouseRules.objects.offered(),
        "report": class_report(member.group, game),
    }
    return render(request, "groups/class.html", context)


@require_safe
@leader_required
def as_csv(request: PlayerRequest, member: Member) -> HttpResponse:
    report = class_report(member.group, _prepare(request, member))
    return csv_response(class_rows(report), "class.csv")


def _prepare(request: PlayerRequest, member: Member) -> HouseRules:
    """Ends overdue matches, and returns the game that `?game=` names or the class last played."""
    if not member.group.is_class:
        raise Http404
    matches = Match.objects.filter(group=member.group)
    settle_some(matches)
    offered = {game.slug: game for game in HouseRules.objects.offered()}
    last = matches.last_played()
    game = offered.get(request.GET.get("game", "")) or (last.game if last else usual_game(None))
    if not game:
        raise Http404
    strategies.prepare(game)
    return game
