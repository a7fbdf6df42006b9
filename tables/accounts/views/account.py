from contextlib import suppress
from typing import Any

from django import forms
from django.contrib.auth import logout
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.accounts.services import players
from tables.core import receipts
from tables.core.locking import WriteConflict
from tables.core.refusals import Refused, explain
from tables.models import Player, Receipt
from tables.names import name_key
from tables.web.access import PlayerRequest, Request, player_required, to_login
from tables.web.resends import form_key, say_once

from .login_codes import refuse_if_just_in_by_code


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
    return render(request, "accounts/account.html")


def delete(request: Request) -> HttpResponse:
    if request.method == "POST" and _has_deleted_before(request):
        return _deleted(request)
    if not request.user.is_authenticated:
        return to_login(request)
    if refusal_page := refuse_if_just_in_by_code(request):
        return refusal_page
    form = DeleteForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        # Deleting takes several transactions and is safe to repeat, so the receipt comes first.
        with suppress(WriteConflict):
            receipts.write(form_key(request), request.user)
        try:
            players.delete_player(request.user)
        except Refused as refusal:
            form.add_error(None, explain(refusal))
        else:
            return _deleted(request)
    led = request.user.memberships.leaders().values_list("group__name", flat=True)
    return render(request, "accounts/delete.html", {"form": form, "led": led})


def _has_deleted_before(request: Request) -> bool:
    receipt = Receipt.objects.find(form_key(request))
    return receipt is not None and receipt.player.deleted_at is not None


def _deleted(request: Request) -> HttpResponse:
    logout(request)
    say_once(request, _("Your account is deleted."))
    return redirect("home")
