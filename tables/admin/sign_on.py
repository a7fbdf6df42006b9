"""Linking a player to an identity of the sign-on, and unlinking them."""

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.core.refusals import Code, Refused, explain
from tables.models import Player
from tables.models.players import IDENTITY_LENGTH
from tables.sign_on import services
from tables.web.access import PlayerRequest

from .actions import back_to, player_page, report


class IdentityForm(forms.Form):
    identity = forms.CharField(
        label=gettext_lazy("Identity"),
        max_length=IDENTITY_LENGTH,
        required=False,
        help_text=gettext_lazy(
            "Exactly as the player’s first visit shows it, in upper and lower case too. "
            "Leave it empty to unlink the player."
        ),
    )


@permission_required("tables.change_player", raise_exception=True)
def identity(request: PlayerRequest, player_id: int) -> HttpResponse:
    if not settings.USER_HEADER:
        raise Http404
    player = get_object_or_404(Player, pk=player_id, deleted_at=None)
    data = request.POST if request.method == "POST" else None
    form = IdentityForm(data, initial={"identity": player.identity})
    if form.is_valid():
        typed = form.cleaned_data["identity"]
        try:
            if services.set_by_admin(player, typed, author=request.user):
                # An identity that was unlinked is named, since it may belong to another player.
                text = _("Linked to %(identity)s.") if typed else _("Unlinked from %(identity)s.")
                report(request, player, text % {"identity": typed or player.identity})
            return back_to(request, player)
        except Refused as refusal:
            if refusal.code is Code.STAFF_NEEDS_SUPERUSER:
                raise PermissionDenied from None
            form.add_error("identity", explain(refusal))
    return player_page(request, player, "identity", _("Link or unlink the sign-on"), form=form)
