"""A match's own address, which is also the link that invites to it."""

from urllib.parse import urlsplit
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from tables.core.money import in_chips
from tables.core.refusals import Refused, explain
from tables.matches.presenters.page import MatchPage, dealer_is_drawing, match_page
from tables.matches.services import entries
from tables.models import Match, Player
from tables.web.access import Request
from tables.web.links import command_to_run_a_bot, link_for_others, qr_code_response
from tables.web.name_form import NameForm, sign_up

from . import results
from .access import load_match


@require_http_methods(["GET", "HEAD", "POST"])
def match(request: Request, match_id: UUID) -> HttpResponse:
    """A POST joins it, with a name if it comes from a visitor."""
    match = load_match(request, match_id)
    if match.ended_at:
        return redirect(match) if request.method == "POST" else results.page(request, match)
    page = match_page(match, request.user.pk)
    # No account is made for nothing.
    form = NameForm() if page.no_place else sign_up(request, made_in_match=match)
    if request.method == "POST" and isinstance(request.user, Player):
        return _join(request, match, request.user)
    form.focus_on_error()
    return _render(request, "matches/page.html", page, form=form, next=request.path)


def _join(request: Request, match: Match, player: Player) -> HttpResponse:
    try:
        entries.join(match.pk, player)
    except Refused as refusal:
        page = match_page(load_match(request, match.pk), player.pk)
        if not page.no_place:  # Else the page says why.
            messages.error(request, explain(refusal))
        return redirect(match)
    return to_table_or_page(match.pk, player)


def to_table_or_page(match_id: UUID, player: Player) -> HttpResponse:
    seated = player.entries.filter(match=match_id, table__closed=False, removed=False)
    return redirect("match-play" if seated.exists() else "match", match_id)


@require_safe
def poll(request: Request, match_id: UUID) -> HttpResponse:
    """204 while the page is as the browser has it."""
    match = load_match(request, match_id)
    if dealer_is_drawing(match):  # A projector must not give the result away.
        return HttpResponse(status=204)
    if match.ended_at:
        return HttpResponseClientRedirect(match.get_absolute_url())
    page = match_page(match, request.user.pk)
    if page.started and page.playing and "waiting" in request.GET:
        return HttpResponseClientRedirect(reverse("match-play", args=[match_id]))
    if page.version == request.GET.get("version"):
        return HttpResponse(status=204)
    return _render(request, "matches/poll.html", page)


@require_safe
def qr_code(request: Request, match_id: UUID) -> HttpResponse:
    match = load_match(request, match_id)
    return qr_code_response(link_for_others(request, match.get_absolute_url()))


def _render(request: Request, template: str, page: MatchPage, **more: object) -> HttpResponse:
    link = link_for_others(request, reverse("match", args=[page.id]))
    context = {"match": page, "link": link, "site_address": urlsplit(link.url).netloc}
    if page.takes_bots:
        context["run_bot"] = f"{command_to_run_a_bot(request)} --match {page.code.replace(' ', '')}"
    with in_chips():
        return render(request, template, context | more)
