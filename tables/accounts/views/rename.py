from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.accounts.services import renaming
from tables.core.refusals import Refused, explain
from tables.models.former_names import RESERVED_FOR
from tables.web.access import PlayerRequest, player_required
from tables.web.fields import NameField
from tables.web.resends import form_key, say_once


class RenameForm(forms.Form):
    name = NameField(
        label=gettext_lazy("New name"),
        error_messages={"required": gettext_lazy("Type your new name.")},
    )


@player_required
def rename(request: PlayerRequest) -> HttpResponse:
    player = request.user
    data = request.POST if request.method == "POST" else None
    form, obstacle = RenameForm(data, initial={"name": player.name}), ""
    try:
        if form.is_valid():
            renaming.rename(player, form.cleaned_data["name"], form_key(request))
            player.refresh_from_db()
            say_once(request, _("Your name is now %(name)s.") % {"name": player.name})
            return redirect("account")
        renaming.check_may_rename(player)  # So that the page says so before anything is typed.
    except Refused as refusal:
        if form.is_bound:
            form.add_error("name", explain(refusal))
        else:
            obstacle = explain(refusal)
    limits = {"most": renaming.MOST_CHANGES, "days": RESERVED_FOR.days}
    return render(request, "accounts/rename.html", {"form": form, "obstacle": obstacle, **limits})
