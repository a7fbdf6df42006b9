"""The first visit of an identity: it gets a new player, or is linked to an existing one."""

from typing import Any
from urllib.parse import unquote

from django.conf import settings
from django.contrib.auth import get_user, login
from django.contrib.auth.forms import AuthenticationForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters

from tables.accounts.views.login_codes import is_just_in_by_code
from tables.core.refusals import Code, Refused, explain
from tables.models import Player
from tables.names import MAX_LENGTH
from tables.web.access import next_url
from tables.web.name_form import NameForm

from . import services
from .backend import BACKEND
from .middleware import ADMINS_LOGIN


class PasswordForm(AuthenticationForm):
    error_messages = {
        "invalid_login": gettext_lazy(
            "That name and password do not match. Whoever runs this site can also link an account."
        ),
        "inactive": gettext_lazy("This account is suspended"),
    }

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        del self.fields["username"].widget.attrs["autofocus"]  # It is the last of three ways.


def context_processor(request: HttpRequest) -> dict[str, bool]:
    is_on = bool(settings.USER_HEADER)
    can_log_out = not is_on or ADMINS_LOGIN in getattr(request, "session", ())
    return {"sign_on": is_on, "can_log_out": can_log_out}


@sensitive_post_parameters()
def first_visit(request: HttpRequest) -> HttpResponse:
    if not settings.USER_HEADER:
        raise Http404
    if request.user.is_authenticated:
        return redirect(next_url(request) or "home")
    identity, earlier = request.META["REMOTE_USER"], _earlier_login(request)
    way = request.POST.get("way")
    name_form = NameForm(
        request.POST if way == "new" else None, initial={"name": _suggested_name(identity)}
    )
    password_form = PasswordForm(request, request.POST if way == "password" else None)
    player = None
    try:
        if name_form.is_valid():
            name, address = name_form.cleaned_data["name"], request.META["REMOTE_ADDR"]
            player = services.create_player(identity, name, address)
        elif password_form.is_valid():
            player = services.link_own(password_form.get_user(), identity)
        elif way == "earlier" and earlier:
            player = services.link_own(earlier, identity)
    except Refused as refusal:
        if way == "new":
            name_form.add_error("name", _why_not_this_name(refusal))
        elif way == "password":
            password_form.add_error(None, explain(refusal))
    if player:
        login(request, player, BACKEND)
        return redirect(next_url(request) or "home")
    context = {
        "identity": identity,
        "earlier": earlier,
        "name_form": name_form,
        "password_form": password_form,
    }
    return render(request, "sign_on/first_visit.html", context)


def _earlier_login(request: HttpRequest) -> Player | None:
    """This browser's login from before the site had sign-on, unless it is a borrowed one.

    Staff must type their password, since the browser may be the club's.
    """
    player = get_user(request)
    if not isinstance(player, Player) or player.identity or is_just_in_by_code(request):
        return None
    return None if player.is_staff or player.is_superuser else player


def _suggested_name(identity: str) -> str:
    """Nothing for a long identity, which is a hash. Others must not see a whole mail address."""
    name = unquote(identity).partition("@")[0]
    return name if len(name) <= MAX_LENGTH else ""


def _why_not_this_name(refusal: Refused) -> str:
    if refusal.code is Code.NAME_TAKEN:
        return _("That name is taken. Choose another, or link that account if it is yours.")
    return explain(refusal)
