"""A group's own address: the season for its members, and the way in for anyone else."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from tables.core.refusals import Refused, explain
from tables.groups.presenters.members import recent_renamings
from tables.groups.presenters.open_matches import open_matches
from tables.groups.presenters.season import season_page
from tables.groups.presenters.spreadsheets import standings_rows
from tables.groups.services import members
from tables.matches.presenters.summary import match_summary
from tables.matches.services.lifecycle import settle_some
from tables.matches.views.new import TIMES_TO_PLAY, settings_for
from tables.models import Group, Match, Member, Player
from tables.models.codes import spaced
from tables.models.groups import id_in_link
from tables.web import errors
from tables.web.access import PlayerRequest, Request
from tables.web.links import link_for_others, qr_code_response
from tables.web.name_form import NameForm, sign_up
from tables.web.spreadsheets import csv_response

from .access import find_member, member_required


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: Request, link: str) -> HttpResponse:
    """A POST joins the group, with a name if it comes from a visitor."""
    if member := find_member(request, link):
        if request.method == "POST" or link != member.group.link:
            return redirect(member.group)
        return _for_member(request, member)
    group = Group.objects.filter(pk=id_in_link(link)).first()
    if group and constant_time_compare(group.link, link):
        return _for_newcomer(request, group)
    text = _("It has been replaced, or the group has been deleted. Ask a leader for a new link.")
    offer_login = not request.user.is_authenticated
    return errors.page(request, 404, _("This link no longer works"), text, offer_login=offer_login)


def _for_newcomer(request: Request, group: Group) -> HttpResponse:
    form, no_place = NameForm(), ""
    try:
        members.check_may_join(group, request.user.pk)  # So that no account is made for nothing.
        form = sign_up(request, made_in_group=group)
        if request.method == "POST" and isinstance(request.user, Player):
            members.join(group.pk, request.user)
            messages.success(request, _("Welcome to %(group)s.") % {"group": group})
            return redirect(group)
    except Refused as refusal:
        no_place = explain(refusal)
    form.focus_on_error()
    context = {"group": group, "form": form, "no_place": no_place, "next": request.path}
    return render(request, "groups/join.html", context)


def _for_member(request: Request, member: Member) -> HttpResponse:
    group = member.group
    settle_some(Match.objects.filter(group=group))
    by_skill = request.GET.get("by") == "skill"
    context = member_context(request, member) | {
        "now": open_matches(member),
        "season": season_page(group, _season(request, group), member.player_id, by_skill=by_skill),
        "has_leader": group.members.leaders().exists(),
    }
    if member.leader_since:
        last = Match.objects.filter(group=group).last_played()
        context |= {
            "last": last and match_summary(last),
            "last_time": settings_for(group),
            "time_to_play": last and dict(TIMES_TO_PLAY).get(last.hours),
            "renamings": recent_renamings(group),
        }
    return render(request, "groups/page.html", context)


def member_context(request: Request, member: Member) -> dict[str, object]:
    """What groups/base.html and groups/invitation.html need."""
    link = link_for_others(request, member.group.get_absolute_url())
    return {
        "group": member.group,
        "leading": bool(member.leader_since),
        "link": link,
        "site_address": urlsplit(link.url).netloc,
        "code": spaced(member.group.code),
    }


def _season(request: Request, group: Group) -> int:
    numbers = {str(number): number for number in range(1, group.season + 1)}
    if number := numbers.get(request.GET.get("season", str(group.season))):
        return number
    raise Http404


@require_safe
@member_required
def poll(request: PlayerRequest, member: Member) -> HttpResponse:
    """204 while the open matches and the number of members are as the browser has them."""
    now = open_matches(member)
    if now.version == request.GET.get("version"):
        return HttpResponse(status=204)
    context = {"group": member.group, "leading": bool(member.leader_since), "now": now}
    return render(request, "groups/now.html", context)


@require_safe
@member_required
def qr_code(request: PlayerRequest, member: Member) -> HttpResponse:
    return qr_code_response(link_for_others(request, member.group.get_absolute_url()))


@require_safe
@member_required
def standings_csv(request: PlayerRequest, member: Member) -> HttpResponse:
    settle_some(Match.objects.filter(group=member.group))
    season = _season(request, member.group)
    return csv_response(standings_rows(member.group, season), f"standings-season-{season}.csv")
