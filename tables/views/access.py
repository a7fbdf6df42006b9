from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from tables.models import Player

BACKEND = "django.contrib.auth.backends.AllowAllUsersModelBackend"


class Request(HttpRequest):
    htmx: HtmxDetails


class PlayerRequest(Request):
    user: Player


def player_required(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """`login_required`, except that a fragment request moves the whole page to the login."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated:
            return view(request, *args, **kwargs)
        return to_login(cast(Request, request))

    return guarded


def to_login(request: Request) -> HttpResponseBase:
    if not request.htmx:
        return redirect_to_login(request.get_full_path())
    back = request.htmx.current_url_abs_path or request.path
    return HttpResponseClientRedirect(redirect_to_login(back).url)


def log_in(request: HttpRequest, player: Player) -> None:
    login(request, player, BACKEND)
