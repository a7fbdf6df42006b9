"""Adding a player and deleting one. Django's own forms would go round the services."""

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import ADDITION, DELETION, LogEntry
from django.contrib.auth.decorators import permission_required
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.accounts.services import adding_players, players
from tables.core.refusals import Code, Refused, explain
from tables.models import Player, Receipt
from tables.web.access import PlayerRequest
from tables.web.fields import NameField
from tables.web.resends import form_key, say_once

from .actions import link_page, player_page


class AddForm(forms.Form):
    name = NameField(
        label=gettext_lazy("Name"),
        error_messages={"required": gettext_lazy("Type the player’s name.")},
    )


class DeleteForm(forms.Form):
    sure = forms.BooleanField(
        label=gettext_lazy("I know that this cannot be undone."),
        error_messages={"required": gettext_lazy("Tick the box to confirm. Nothing was deleted.")},
    )


@permission_required("tables.add_player", raise_exception=True)
def add(request: PlayerRequest) -> HttpResponse:
    form = AddForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        key = form_key(request)
        if receipt := Receipt.objects.find(key):
            return _answer_repeat(request, receipt)
        try:
            with transaction.atomic():
                player, path = adding_players.add_player(
                    form.cleaned_data["name"], author=request.user, receipt_key=key
                )
                LogEntry.objects.log_actions(request.user.pk, [player], ADDITION, [{"added": {}}])
        except Refused as refusal:
            if receipt := Receipt.objects.find(key):  # The first sending has finished meanwhile.
                return _answer_repeat(request, receipt)
            taken = refusal.code is Code.NAME_TAKEN
            form.add_error("name", _("That name is taken.") if taken else explain(refusal))
        else:
            return _added(request, player, path)
    context = admin.site.each_context(request) | {"title": _("Add a player"), "form": form}
    return render(request, "admin/tables/player/add.html", context)


def _added(request: PlayerRequest, player: Player, path: str) -> HttpResponse:
    say_once(request, _("The player is added."))
    return link_page(request, player, path, new_player=True)


def _answer_repeat(request: PlayerRequest, receipt: Receipt) -> HttpResponse:
    try:
        path = adding_players.repeat_link(receipt, author=request.user)
    except Refused:
        messages.warning(request, _("That form had been sent before. Nobody was added."))
        return redirect("admin:index")
    return _added(request, receipt.player, path)


@permission_required("tables.delete_player", raise_exception=True)
def delete(request: PlayerRequest, player: Player | None) -> HttpResponse:
    if player is None:
        raise Http404
    if player.is_staff or player.is_superuser:  # So the site also keeps its last admin.
        text = _("Staff cannot be deleted here. A superuser must take the staff status away first.")
        messages.error(request, text)
        return redirect("admin:tables_player_change", player.pk)
    if player.owner_id:
        messages.error(request, explain(Refused(Code.BOT_GOES_WITH_OWNER)))
        return redirect("admin:tables_player_change", player.pk)
    if not player.deleted_at:
        form = DeleteForm(request.POST if request.method == "POST" else None)
        if not form.is_valid():
            return player_page(request, player, "delete", _("Delete the player"), form=form)
        players.delete_player(player)
        # The player has no name by now, so the log keeps none.
        LogEntry.objects.log_actions(request.user.pk, [player], DELETION, _("Deleted"))
    say_once(request, _("The player is deleted."))
    return redirect("admin:tables_player_changelist")
