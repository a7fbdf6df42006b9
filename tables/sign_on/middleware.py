"""Keeps the login in step with the header, and lets nobody else see the site."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, logout
from django.contrib.auth.middleware import RemoteUserMiddleware
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.signals import user_logged_in
from django.core.exceptions import MiddlewareNotUsed
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from tables.models import Player
from tables.web import errors
from tables.web.access import next_url

from .backend import BACKEND
from .header import identity_in

# A proxy lets these through unchecked, so their header may be the visitor's own. So may that of a
# path with .. in it, which a proxy can take for one of them.
UNCHECKED = ("/api/", "/metrics", "/healthz", "/manifest.webmanifest", "/static/")
OPEN_TO_ALL = ("/admin/", "/language/", "/legal-notice/", "/privacy/")
OWN_LOGIN_PAGES = ("/login/", "/set-password/", "/account/password/", "/account/login-code/")
ADMINS_LOGIN = "admins_login"  # In the session: the identity under which an admin typed a password.


class SignOnMiddleware(RemoteUserMiddleware):
    """Afterwards `request.META["REMOTE_USER"]` is the identity, if there is one."""

    async_capable = False  # type: ignore[assignment]
    get_response: Callable[[HttpRequest], HttpResponse]

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.USER_HEADER:
            raise MiddlewareNotUsed
        super().__init__(get_response)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request.META.pop(self.header, None)
        if request.path_info.startswith(UNCHECKED) or "/../" in request.path_info:
            request.user = AnonymousUser()
            return self.get_response(request)
        try:
            identity = identity_in(request)
        except ValueError:
            return errors.unreadable_header(settings.USER_HEADER)
        player_before = request.user.pk
        self._follow(request, identity)
        is_page_view = request.method in ("GET", "HEAD") and "HX-Request" not in request.headers
        if not is_page_view and request.user.pk and player_before not in (None, request.user.pk):
            return _page_is_anothers(request)
        return _turn_away(request, identity) or self.get_response(request)

    def _follow(self, request: HttpRequest, identity: str) -> None:
        if identity:
            request.META[self.header] = identity
        if ADMINS_LOGIN in request.session and request.user.is_authenticated:
            if request.session[ADMINS_LOGIN] == identity and request.user.is_staff:
                return
            logout(request)
        self.process_request(request)
        if isinstance(request.user, Player) and request.user.identity != identity:
            # A login from before sign-on opens nothing, but is kept for the first visit to offer.
            request.user = AnonymousUser()

    def clean_username(self, username: str, request: HttpRequest) -> str:
        """Django keeps the login if this is the player's name."""
        player = request.user
        return player.name if isinstance(player, Player) and player.identity == username else ""


@receiver(user_logged_in)
def note_admins_login(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    if settings.USER_HEADER and user.is_staff and request.session[BACKEND_SESSION_KEY] != BACKEND:
        request.session[ADMINS_LOGIN] = request.META.get("REMOTE_USER", "")


def _turn_away(request: HttpRequest, identity: str) -> HttpResponse | None:
    path = request.path_info
    if path.startswith(OWN_LOGIN_PAGES):
        return redirect(next_url(request) or "home")
    if path == "/logout/" and ADMINS_LOGIN not in request.session:
        return redirect("account")  # Which says to log out of the sign-on.
    if request.user.is_authenticated or path.startswith(OPEN_TO_ALL):
        return None
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    if not identity:
        text = _("This site opens only through its sign-on. Use the address that you were given.")
        advice = _(
            "If you run this site: the proxy must send the header %(header)s, from an address "
            "in BLACKJACK_TRUSTED_PROXIES."
        ) % {"header": settings.USER_HEADER}
        return errors.page(request, 403, _("Not signed on"), text, advice=advice, stuck=True)
    if request.path == reverse("sign-on"):
        return None
    back = {"next": request.get_full_path()} if request.method == "GET" else None
    return redirect(reverse("sign-on", query=back))


def _page_is_anothers(request: HttpRequest) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    text = _("Someone else has signed on in this browser since that page was loaded.")
    return errors.page(request, 403, _("Nothing was changed"), text)
