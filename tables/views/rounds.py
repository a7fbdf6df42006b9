"""One finished round."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from tables.models import Bet

from .access import PlayerRequest, player_required
from .felt import lay_out


@player_required
def page(request: PlayerRequest, round_id: UUID) -> HttpResponse:
    bets = Bet.objects.select_related("round__table__game")
    bet = get_object_or_404(bets, round=round_id, player=request.user)
    round_ = bet.round
    if not bet.result:
        return redirect(round_.table)
    game = round_.table.game
    names = [_("You") if each == bet else str(each.player) for each in round_.seated_bets]
    felt = lay_out(game.rules, round_.replay().show_cards(), names, round_.seated_bets.index(bet))
    context = {"game": game, "bet": bet, "felt": felt, "transfers": bet.transfers.order_by("pk")}
    return render(request, "round/round.html", context)
