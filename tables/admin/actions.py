"""What an admin does to a player: credit or debit, suspend, make a set-password link."""

from datetime import timedelta
from typing import Any
from uuid import uuid4

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django.views.decorators.http import require_POST

from tables.accounts.services import passwords, players
from tables.core import ledger
from tables.core.money import format_money
from tables.core.refusals import Code, Refused, explain
from tables.models import Player
from tables.web.access import PlayerRequest
from tables.web.fields import MoneyField
from tables.web.links import link_for_others


class AdjustForm(forms.Form):
    sign = forms.TypedChoiceField(
        label=gettext_lazy("Direction"),
        choices=[
            (1, pgettext_lazy("direction", "Credit: from the bank to the player")),
            (-1, pgettext_lazy("direction", "Debit: from the player to the bank")),
        ],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
    )
    amount = MoneyField(label=gettext_lazy("Amount in euros"))
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        max_length=ledger.MAX_REASON_LENGTH,
        help_text=gettext_lazy("It stays on the player’s statement."),
    )
    key = forms.UUIDField(initial=uuid4, widget=forms.HiddenInput)

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if amount > ledger.MAX_ADJUSTMENT:
            raise forms.ValidationError(
                _("At most %(limit)s can be moved at once."),
                params={"limit": format_money(ledger.MAX_ADJUSTMENT, short=True)},
            )
        return amount


class LinkForm(forms.Form):
    key = forms.CharField(max_length=32, required=False)


@permission_required("tables.add_transfer", raise_exception=True)
def adjust(request: PlayerRequest, player_id: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=player_id)
    form = AdjustForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        data = form.cleaned_data
        done = _("Credited %(amount)s.") if data["sign"] > 0 else _("Debited %(amount)s.")
        try:
            with transaction.atomic():
                amount = data["sign"] * data["amount"]
                ledger.adjust(
                    player, amount, reason=data["reason"], author=request.user, key=data["key"]
                )
                report(request, player, done % {"amount": format_money(data["amount"])})
            return back_to(request, player)
        except Refused as refusal:
            if refusal.code is Code.STALE:
                text = _("That form had been sent before. No more money moved.")
                messages.warning(request, text)
                return back_to(request, player)
            field = "amount" if refusal.code is Code.INSUFFICIENT_FUNDS else None
            form.add_error(field, explain(refusal))
    return player_page(request, player, "adjust", _("Credit or debit"), form=form)


@require_POST
@permission_required("tables.change_player", raise_exception=True)
def suspend(request: PlayerRequest, player_id: int) -> HttpResponse:
    """The form names the state that it wants, so sending it twice does not undo it."""
    player = get_object_or_404(Player, pk=player_id, deleted_at=None)
    suspended = "lift" not in request.POST
    try:
        if players.set_suspended(player, suspended, author=request.user):
            report(request, player, _("Suspended.") if suspended else _("Suspension lifted."))
    except Refused as refusal:
        if refusal.code is Code.STAFF_NEEDS_SUPERUSER:
            raise PermissionDenied from None
        messages.error(request, explain(refusal))
    return back_to(request, player)


@require_POST
@permission_required("tables.change_player", raise_exception=True)
@transaction.atomic
def password_link(request: PlayerRequest, player_id: int) -> HttpResponse:
    player = get_object_or_404(Player.objects.select_for_update(), pk=player_id)
    form = LinkForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    key = form.cleaned_data["key"]
    is_repeat = passwords.is_repeat(player, key)
    try:
        path = passwords.make_link(player, author=request.user, key=key)
    except Refused as refusal:
        messages.error(request, explain(refusal))
        return back_to(request, player)
    if not is_repeat:
        report(request, player, _("Set-password link made."))
    return link_page(request, player, path)


def link_page(
    request: PlayerRequest, player: Player, path: str, *, new_player: bool = False
) -> HttpResponse:
    if settings.USER_HEADER:  # Then it is the sign-on that lets them in.
        return redirect("admin:tables_player_identity", player.pk)
    link = link_for_others(request, path)
    expires = timezone.now() + timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
    return player_page(
        request,
        player,
        "link",
        _("Set-password link"),
        link=link,
        expires=expires,
        new_player=new_player,
    )


def report(request: PlayerRequest, player: Player, text: str) -> None:
    """Logged on the player's own history, which is where deleting them erases the name."""
    LogEntry.objects.log_actions(request.user.pk, [player], CHANGE, text)
    messages.success(request, text)


def back_to(request: PlayerRequest, player: Player) -> HttpResponse:
    return redirect("admin:tables_player_change", player.pk)


def player_page(
    request: PlayerRequest, player: Player, name: str, title: str, **context: Any
) -> HttpResponse:
    context |= admin.site.each_context(request) | {"title": title, "player": player}
    context["may_find"] = admin.site.get_model_admin(Player).has_view_permission(request)
    return render(request, f"admin/tables/player/{name}.html", context)
