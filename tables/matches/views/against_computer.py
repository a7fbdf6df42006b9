"""The tap that starts a match against the computer, under Play or on an earlier one's result."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tables.core.refusals import Refused, explain
from tables.matches.services import against_computer
from tables.models import HouseRules, Player
from tables.web.resends import form_key

from .page import to_table_or_page


def start(request: HttpRequest, player: Player, game: HouseRules, level: str = "") -> HttpResponse:
    try:
        match = against_computer.start(player, game, level, form_key(request))
    except Refused as refusal:
        messages.error(request, explain(refusal))
        return redirect("home")
    return to_table_or_page(match.pk, player)
