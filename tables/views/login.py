"""Logging in and out, and passwords."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters

from tables.models import Player
from tables.names import name_key
from tables.services.password_links import tokens

from .access import BACKEND, PlayerRequest, player_required


def throttled_name(request: HttpRequest, credentials: dict[str, Any] | None = None) -> str:
    """What django-axes counts failures by: every spelling of a name is the same name."""
    return name_key((credentials or request.POST).get("username") or "")[:255]


class LoginForm(AuthenticationForm):
    error_messages = {
        "invalid_login": gettext_lazy(
            "That name and password do not match. An account without a password opens only in "
            "the browser where it was made; an admin can send you a link to set one."
        ),
        "inactive": gettext_lazy("This account is suspended"),
    }


log_in = auth_views.LoginView.as_view(form_class=LoginForm, template_name="account/login.html")

set_password_by_link = auth_views.PasswordResetConfirmView.as_view(
    template_name="account/password_link.html",
    token_generator=tokens,
    post_reset_login=True,
    post_reset_login_backend=BACKEND,
    success_url=reverse_lazy("account"),
)


@player_required
def log_out(request: PlayerRequest) -> HttpResponse:
    if request.method == "POST" and (request.user.has_usable_password() or "sure" in request.POST):
        logout(request)
        return redirect("home")
    return render(request, "account/logout.html")


@sensitive_post_parameters()
@player_required
def password(request: PlayerRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form: SetPasswordForm[Player] = (
        PasswordChangeForm(request.user, data)
        if request.user.has_usable_password()
        else SetPasswordForm(request.user, data)
    )
    if form.is_valid():
        form.save(commit=False).save(update_fields=["password"])
        update_session_auth_hash(request, request.user)
        messages.success(request, _("Your password is saved. You can log in on any device."))
        return redirect("account")
    return render(request, "account/password.html", {"form": form})
