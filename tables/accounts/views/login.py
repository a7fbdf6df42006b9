"""Logging in and out, and passwords."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import (
    HASH_SESSION_KEY,
    authenticate,
    login,
    logout,
    update_session_auth_hash,
)
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters

from tables.accounts.services.passwords import save_own_password
from tables.core.locking import WriteConflict
from tables.models import Player, Receipt
from tables.names import name_key
from tables.web.access import Request, to_login
from tables.web.resends import form_key, say_once

from .login_codes import refuse_if_just_in_by_code


def throttled_name(request: HttpRequest, credentials: dict[str, Any] | None = None) -> str:
    """What django-axes counts failures by: every spelling of a name is the same name."""
    return name_key((credentials or request.POST).get("username") or "")[:255]


class LoginForm(AuthenticationForm):
    error_messages = {
        "invalid_login": gettext_lazy(
            "That name and password do not match. An account without a password opens with a "
            "login code; an admin can also send you a link to set one."
        ),
        "inactive": gettext_lazy("This account is suspended"),
    }


log_in = auth_views.LoginView.as_view(form_class=LoginForm, template_name="accounts/login.html")


def log_out(request: Request) -> HttpResponse:
    if not request.user.is_authenticated:  # Such as by the first of two taps.
        return redirect("home")
    if request.method != "POST":
        return render(request, "accounts/logout.html")
    if request.user.needs_password and "sure" not in request.POST:
        return redirect("logout")  # The warning comes by GET, so that Back resends no form.
    logout(request)
    return redirect("home")


@sensitive_post_parameters()
def password(request: Request) -> HttpResponse:
    if request.method == "POST" and _resume_after_saving(request):
        return _password_saved(request)
    if not request.user.is_authenticated:
        return to_login(request)
    if refusal_page := refuse_if_just_in_by_code(request):
        return refusal_page
    data = request.POST if request.method == "POST" else None
    form: SetPasswordForm[Player] = (
        PasswordChangeForm(request.user, data)
        if request.user.has_usable_password()
        else SetPasswordForm(request.user, data)
    )
    if not form.is_valid():
        return render(request, "accounts/password.html", {"form": form})
    try:
        save_own_password(form.save(commit=False), form_key(request))
    except WriteConflict:
        if _resume_after_saving(request):
            return _password_saved(request)
        messages.error(request, _("That form had already saved another password. Try again."))
        return redirect("password")
    update_session_auth_hash(request, request.user)
    return _password_saved(request)


def _resume_after_saving(request: Request) -> bool:
    """Whether this form has saved this password before. If so, the browser is logged in now.

    Saving replaces the login cookie, which a browser that lost the answer never got.
    """
    receipt = Receipt.objects.find(form_key(request))
    if receipt is None:
        return False
    typed = request.POST.get("new_password1", "")
    player = authenticate(request, username=receipt.player.name, password=typed)
    if player is None:
        return False
    if request.session.get(HASH_SESSION_KEY) != player.get_session_auth_hash():
        login(request, player)
    return True


def _password_saved(request: Request) -> HttpResponse:
    say_once(request, _("Your password is saved. You can log in on any device."))
    return redirect("account")
