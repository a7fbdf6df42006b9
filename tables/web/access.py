from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import get_script_prefix, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from tables.core.refusals import Code, Refused
from tables.models import Match, Player

BACKEND = "django.contrib.auth.backends.AllowAllUsersModelBackend"
Response = TypeVar("Response", bound=HttpResponseBase)


class Request(HttpRequest):
    htmx: HtmxDetails


class PlayerRequest(Request):
    user: Player


def player_required(view: Callable[..., Response]) -> Callable[..., Response | HttpResponse]:
    """`login_required`, except that a fragment request moves the whole page to the login."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Response | HttpResponse:
        if request.user.is_authenticated:
            return view(request, *args, **kwargs)
        return to_login(cast(Request, request))

    return guarded


def to_login(request: Request) -> HttpResponse:
    if not request.htmx:
        return redirect_to_login(request.get_full_path())
    back = request.htmx.current_url_abs_path or request.path
    return HttpResponseClientRedirect(redirect_to_login(back).url)


def log_in(request: HttpRequest, player: Player) -> None:
    login(request, player, BACKEND)


def check_may_see(request: HttpRequest, match: Match | None) -> None:
    """Answers 403 for a group's match, unless this player may see it."""
    if match and not match.is_visible_to(request.user.pk):
        raise PermissionDenied(Refused(Code.MEMBERS_ONLY))


def next_url(request: HttpRequest) -> str:
    """The address that `next` names, if that is on this site."""
    url = request.POST.get("next") or request.GET.get("next", "")
    is_ours = url.startswith(get_script_prefix()) and url_has_allowed_host_and_scheme(url, None)
    return url if is_ours else ""


def with_a_name(request: HttpRequest, url: str) -> str:
    """Leads a visitor to the address by way of the name form."""
    return url if request.user.is_authenticated else reverse("home", query={"next": url})
