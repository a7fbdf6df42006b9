from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.models import Player, Transfer
from tables.names import name_key
from tables.presenters.refusals import explain
from tables.services import players
from tables.services.refusals import Refused

from .access import PlayerRequest, player_required


class DeleteForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Type your name to confirm"))

    def __init__(self, player: Player, *args: Any) -> None:
        super().__init__(*args)
        self.player = player

    def clean_name(self) -> str:
        if name_key(self.cleaned_data["name"]) != self.player.name_key:
            raise ValidationError(_("That is not your name. Nothing was deleted."))
        return self.player.name


@player_required
def account(request: PlayerRequest) -> HttpResponse:
    new_games = request.user.account.transfers.filter(kind=Transfer.Kind.TOP_UP).count()
    return render(request, "account/account.html", {"new_games": new_games})


@player_required
def delete(request: PlayerRequest) -> HttpResponse:
    form = DeleteForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            players.delete_player(request.user)
        except Refused as refusal:
            form.add_error(None, explain(refusal))
        else:
            logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("home")
    return render(request, "account/delete.html", {"form": form})
