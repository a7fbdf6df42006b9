"""Who gets to a group's pages. To anyone but a member, they do not exist."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from tables.core.refusals import Code, Refused, explain
from tables.models import Member
from tables.web.access import PlayerRequest, player_required

View = Callable[..., HttpResponse]


def find_member(request: HttpRequest, link: str) -> Member | None:
    own = Member.objects.present().filter(player=request.user.pk or 0)
    return own.in_link(link).select_related("group", "player").first()


def member_required(view: View) -> View:
    """Gives the view the player's `Member` in place of the link."""

    @player_required
    @wraps(view)
    def guarded(request: PlayerRequest, link: str, **kwargs: Any) -> HttpResponse:
        if not (member := find_member(request, link)):
            raise Http404
        return view(request, member, **kwargs)

    return guarded


def leader_required(view: View) -> View:
    @member_required
    @wraps(view)
    def guarded(request: PlayerRequest, member: Member, **kwargs: Any) -> HttpResponse:
        if not member.leader_since:
            raise PermissionDenied(Refused(Code.LEADERS_ONLY))
        return view(request, member, **kwargs)

    return guarded


def action(back_to: str) -> Callable[[Callable[..., None]], View]:
    """Makes a view for a member's POST, which leads to the named page and shows a refusal there."""

    def decorate(act: Callable[..., None]) -> View:
        @require_POST
        @member_required
        @wraps(act)
        def view(request: PlayerRequest, member: Member, **kwargs: Any) -> HttpResponse:
            try:
                act(request, member, **kwargs)
            except Refused as refusal:
                if refusal.code is Code.LEADERS_ONLY:
                    raise PermissionDenied(refusal) from None
                messages.error(request, explain(refusal))
            return redirect(back_to, member.group.link)

        return view

    return decorate
