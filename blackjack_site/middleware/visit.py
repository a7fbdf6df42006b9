import time
import zoneinfo
from collections.abc import Callable
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from tables.web import errors

OPEN_TO_SUSPENDED = ("logout", "set_language", "legal-notice", "privacy")


@cache
def _zones() -> set[str]:
    return zoneinfo.available_timezones()


class VisitMiddleware:
    """What every page shares: the player's time zone, a login that visits renew, suspension."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        zone = request.COOKIES.get("zone")  # Set by zone.js.
        timezone.activate(zone if zone in _zones() else timezone.get_default_timezone())
        response = self._respond(request)
        if response.status_code == 405:
            response = errors.wrong_method(request, response["Allow"])
        # Back must show the table as it is, and nothing of a player who has logged out.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    def _respond(self, request: HttpRequest) -> HttpResponse:
        if request.user.is_authenticated:
            # Saving the session moves its expiry on. Once a day spares a write on every move.
            if time.time() - request.session.get("renewed", 0) > settings.RENEW_LOGIN_EVERY:
                request.session["renewed"] = int(time.time())
            if not request.user.is_active and request.path not in map(reverse, OPEN_TO_SUSPENDED):
                return errors.suspended(request)
        return self.get_response(request)
