"""Making a group, and what its leaders can change."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tables.core.refusals import Refused, explain
from tables.groups.forms import NewGroupForm, RenameForm
from tables.groups.services import seasons, settings
from tables.models import Group, Member
from tables.models.groups import MOST_MATCHES_A_SEASON, MOST_MEMBERS, id_in_link
from tables.web.access import PlayerRequest, player_required
from tables.web.resends import form_key, say_once

from .access import action, leader_required


@player_required
def new(request: PlayerRequest) -> HttpResponse:
    form = NewGroupForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            key = form_key(request)
            return redirect(settings.create(request.user, receipt_key=key, **form.cleaned_data))
        except Refused as refusal:
            form.add_error(None, explain(refusal))
    return render(request, "groups/new.html", {"form": form, "most": MOST_MEMBERS})


@leader_required
def page(request: PlayerRequest, member: Member) -> HttpResponse:
    """A POST renames the group."""
    group = member.group
    form = RenameForm(request.POST if request.method == "POST" else None, initial={"name": group})
    if form.is_valid():
        try:
            settings.rename(group.pk, request.user, form.cleaned_data["name"])
        except Refused as refusal:
            form.add_error(None, explain(refusal))
        else:
            say_once(request, _("The name is saved."))
            return redirect("group-settings", group.link)
    context = {"group": group, "leading": True, "form": form, "most": MOST_MATCHES_A_SEASON}
    return render(request, "groups/settings.html", context)


@action("group-settings")
def joining(request: PlayerRequest, member: Member) -> None:
    settings.set_joining(member.group_id, request.user, is_open="open" in request.POST)


@action("group-members")
def replace_link(request: PlayerRequest, member: Member) -> None:
    settings.replace_link(member.group_id, request.user, request.POST.get("link", ""))
    member.group.refresh_from_db()
    say_once(request, _("The group has a new link and a new code. The old ones let nobody in."))


@action("group")
def end_season(request: PlayerRequest, member: Member, number: int) -> None:
    seasons.end_season(member.group_id, request.user, number)


@action("group")
def strike_out(request: PlayerRequest, member: Member, match_id: UUID) -> None:
    struck_out = "count" not in request.POST
    seasons.set_struck_out(member.group_id, request.user, match_id, struck_out)


@require_POST
@player_required
def delete(request: PlayerRequest, link: str) -> HttpResponse:
    """Leads to Friends, also when the form comes again and the group is gone."""
    if Group.objects.filter(pk=id_in_link(link)).exists():
        return _delete(request, link)
    return redirect("friends")


@leader_required
def _delete(request: PlayerRequest, member: Member) -> HttpResponse:
    settings.delete(member.group)
    messages.success(request, _("The group is deleted."))
    return redirect("friends")
