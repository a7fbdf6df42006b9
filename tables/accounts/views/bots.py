"""A player's bots, and their tokens."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tables.accounts.services import bots
from tables.core.refusals import Refused, explain
from tables.models import Match, Player
from tables.web.access import PlayerRequest, player_required
from tables.web.links import command_to_run_a_bot
from tables.web.name_form import FIELD_AT_FAULT, NameForm
from tables.web.resends import form_key

from .login_codes import refuse_if_just_in_by_code


class BotForm(NameForm):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["name"].label = _("Name of the bot")
        self.fields["name"].error_messages["required"] = _("Type a name.")


@player_required
def page(request: PlayerRequest) -> HttpResponse:
    """A POST makes a bot. A token would outlast a borrowed login, so that gets none."""
    if refusal_page := refuse_if_just_in_by_code(request):
        return refusal_page
    form = BotForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        name, code = form.cleaned_data["name"], form.cleaned_data.get("code", "")
        address = request.META.get("REMOTE_ADDR", "")
        try:
            return _token(
                request, *bots.create(request.user, name, address, code, form_key(request))
            )
        except Refused as refusal:
            form.add_error(FIELD_AT_FAULT.get(refusal.code), explain(refusal))
    return _list(request, form)


@player_required
def replace_token(request: PlayerRequest, bot_id: int) -> HttpResponse:
    if not request.user.bots.filter(pk=bot_id).exists():
        raise Http404
    if request.method != "POST":  # The token's page has this address.
        return redirect("own-bots")
    if refusal_page := refuse_if_just_in_by_code(request):
        return refusal_page
    try:
        return _token(request, *bots.replace_token(request.user, bot_id, form_key(request)))
    except Refused as refusal:
        return _list(request, BotForm(), error=explain(refusal))


def _list(request: PlayerRequest, form: BotForm, error: str = "") -> HttpResponse:
    own = request.user.bots.select_related("account").order_by("pk")
    context = {
        "form": form,
        "error": error,
        "bots": [
            (bot, Match.objects.of(bot).order_by("opened_at").values("pk").last()) for bot in own
        ],
        "most": bots.MOST_BOTS,
        "bots_allowed": settings.BOTS_ALLOWED,
    }
    return render(request, "accounts/bots.html", context)


def _token(request: PlayerRequest, bot: Player, token: str) -> HttpResponse:
    context = {"bot": bot, "token": token, "run_bot": command_to_run_a_bot(request)}
    return render(request, "accounts/bot_token.html", context)
