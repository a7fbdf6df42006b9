"""Open rounds that cannot be replayed. Voiding one returns its stakes and frees its table."""

from uuid import UUID

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.decorators import permission_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tables.core.refusals import Refused, explain
from tables.models import Bet
from tables.play.services import voiding
from tables.web.access import PlayerRequest

may_move_money = permission_required("tables.add_transfer", raise_exception=True)


@require_safe
@may_move_money
def page(request: PlayerRequest) -> HttpResponse:
    rounds = [
        {
            "id": round_.pk,
            "game": round_.table.game,
            "bets": [bet for bet in round_.seated_bets if not bet.computer],
        }
        for round_ in voiding.broken_rounds()
    ]
    context = admin.site.each_context(request) | {"title": _("Broken rounds"), "rounds": rounds}
    return render(request, "admin/tables/bet/broken_rounds.html", context)


@require_POST
@may_move_money
def void(request: PlayerRequest, round_id: UUID) -> HttpResponse:
    try:
        voiding.void_broken_round(round_id)
    except Refused as refusal:
        messages.warning(request, explain(refusal))
    else:
        text = _("The round is void, and its stakes are returned.")
        players = [bet.player for bet in Bet.objects.filter(round=round_id, computer="")]
        LogEntry.objects.log_actions(request.user.pk, players, CHANGE, f"{text} ({round_id})")
        messages.success(request, text)
    return redirect("admin:broken_rounds")
