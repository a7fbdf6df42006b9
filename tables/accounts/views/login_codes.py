"""Showing a login code, logging in with one, and telling the account's other browsers."""

import time
from datetime import UTC, datetime
from functools import partial
from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters

from tables.accounts.services import login_codes
from tables.core import login_help
from tables.core.refusals import Code, Refused, explain
from tables.models import LoginCode, Player
from tables.models.codes import LOGIN_CODE_LENGTH, spaced
from tables.web import errors
from tables.web.access import PlayerRequest, Request, log_in, next_url, player_required
from tables.web.fields import CodeField, letters_of
from tables.web.links import link_for_others, qr_code_svg
from tables.web.resends import browser_key, form_key, say_once

# In the session: when it began with a code, and the time of the latest code that it knows of.
CAME_BY_CODE, KNOWS_CODES_UNTIL = "came_by_code", "knows_codes_until"
SECONDS_RESTRICTED = 24 * 60 * 60


class LoginCodeForm(forms.Form):
    code = CodeField(
        label=gettext_lazy("Login code"),
        error_messages={"required": gettext_lazy("Type the code that you were given.")},
    )

    def clean_code(self) -> str:
        typed = self.cleaned_data["code"].rpartition("CODE=")[2]  # The link may have been pasted.
        return letters_of(typed, [LOGIN_CODE_LENGTH], _("A login code has 15 letters."))


@sensitive_post_parameters()
def log_in_by_code(request: Request) -> HttpResponse:
    """The QR code only fills the form in, so a link preview uses no code up."""
    data = request.POST if request.method == "POST" else None
    form = LoginCodeForm(data, initial={"code": spaced(request.GET.get("code", "")[:30])})
    if form.is_valid():
        address, browser = request.META.get("REMOTE_ADDR", ""), browser_key(request, "login-code")
        try:
            code = login_codes.use(form.cleaned_data["code"], address, browser)
        except Refused as refusal:
            form.add_error("code", explain(refusal))
        else:
            _log_in_with(request, code)
            return redirect(next_url(request) or "home")
    return render(request, "accounts/login_by_code.html", {"form": form, "next": next_url(request)})


def _log_in_with(request: HttpRequest, code: LoginCode) -> None:
    if code.player != request.user:
        log_in(request, code.player)
        request.session[KNOWS_CODES_UNTIL] = _latest_code(code.player)
        if code.given_by != code.player:  # One's own code comes from a browser that may do all.
            request.session[CAME_BY_CODE] = time.time()
    say_once(request, _("You are logged in as %(name)s.") % {"name": code.player})


def is_just_in_by_code(request: HttpRequest) -> bool:
    return bool(time.time() <= request.session.get(CAME_BY_CODE, 0) + SECONDS_RESTRICTED)


def refuse_if_just_in_by_code(request: HttpRequest) -> HttpResponse | None:
    """A 403 for a day after a login by another's code, so that they cannot take the account."""
    if not is_just_in_by_code(request):
        return None
    text = _(
        "This browser logged in with a code. To protect the account, it can do this only "
        "a day later. A browser that was logged in before can do it now."
    )
    return errors.page(request, 403, _("Not yet"), text)


@player_required
def show_code(request: PlayerRequest) -> HttpResponse:
    """A POST shows a code for the `player` that it names, or else for one's own account."""
    if refusal_page := refuse_if_just_in_by_code(request):
        return refusal_page
    helped = sorted(login_help.helped_by(request.user), key=lambda player: player.name_order)
    context: dict[str, object] = {"helped": helped}
    if request.method != "POST":
        return render(request, "accounts/login_codes.html", context)
    choices = {str(player.pk): player for player in helped} | {None: request.user}
    try:
        if not (player := choices.get(request.POST.get("player"))):
            raise Refused(Code.NO_LOGIN_CODE)
        code = login_codes.give(player, request.user, form_key(request))
    except Refused as refusal:
        context["error"] = explain(refusal)
        return render(request, "accounts/login_codes.html", context, status=403)
    if player == request.user:
        request.session[KNOWS_CODES_UNTIL] = _latest_code(player)
    link = link_for_others(request, reverse("login-by-code", query={"code": code}))
    context |= {
        "player": player,
        "code": spaced(code),
        "link": link,
        "address": link.url.partition("://")[2].partition("?")[0],
        "qr_code": qr_code_svg(link),
    }
    return render(request, "accounts/login_code.html", context)


def context_processor(request: HttpRequest) -> dict[str, Any]:
    return {"new_login_codes": partial(_new_login_codes, request)}


def _new_login_codes(request: HttpRequest) -> list[LoginCode]:
    """The codes for this account of which this browser has not been told. Now it has been."""
    player = getattr(request, "user", None)  # An error page may come before the login is read.
    if not isinstance(player, Player) or settings.USER_HEADER:
        return []
    known_until = request.session.get(KNOWS_CODES_UNTIL, 0)
    if _latest_code(player) <= known_until:
        return []
    request.session[KNOWS_CODES_UNTIL] = _latest_code(player)
    new = player.login_codes.filter(created_at__gt=datetime.fromtimestamp(known_until, UTC))
    latest_by_giver = {
        code.given_by: code for code in new.select_related("given_by").order_by("pk")
    }
    return list(latest_by_giver.values())


def _latest_code(player: Player) -> float:
    return player.login_code_at.timestamp() if player.login_code_at else 0
