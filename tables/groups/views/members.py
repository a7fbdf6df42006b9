"""The list of members, and what can be done there."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tables.core.refusals import Refused, explain
from tables.groups.presenters.members import member_rows, removed_members
from tables.groups.services import members
from tables.models import Member
from tables.web.access import PlayerRequest, player_required

from .access import action, find_member, member_required
from .page import member_context


@require_safe
@member_required
def page(request: PlayerRequest, member: Member) -> HttpResponse:
    context = member_context(request, member) | {
        "rows": member_rows(member),
        "removed": removed_members(member.group) if member.leader_since else [],
    }
    return render(request, "groups/members.html", context)


@action("group-members")
def remove(request: PlayerRequest, member: Member, member_id: int) -> None:
    members.remove(member.group_id, request.user, member_id)


@action("group-members")
def readmit(request: PlayerRequest, member: Member, member_id: int) -> None:
    members.readmit(member.group_id, request.user, member_id)


@action("group-members")
def promote(request: PlayerRequest, member: Member, member_id: int) -> None:
    members.promote(member.group_id, request.user, member_id)


@action("group-members")
def demote(request: PlayerRequest, member: Member, member_id: int) -> None:
    members.demote(member.group_id, request.user, member_id)


@require_POST
@player_required
def leave(request: PlayerRequest, link: str) -> HttpResponse:
    """Leads to Friends, also when the form comes again from someone who has left by now."""
    if member := find_member(request, link):
        try:
            members.leave(member.group_id, request.user)
        except Refused as refusal:
            messages.error(request, explain(refusal))
            return redirect("group-members", link)
        messages.success(request, _("You have left %(group)s.") % {"group": member.group})
    return redirect("friends")
