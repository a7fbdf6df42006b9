"""Django's sessions, in a cookie that no other site replaces.

The cookie is the only key to an account without a password. Browsers send it to every port of a
host, so one that this database does not know may be another site's, or may be known again once
the server runs on the right data. Such a cookie is never deleted or overwritten.
"""

import re
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY as PLAYER_ID
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.middleware import SessionMiddleware
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

SESSION_KEY = re.compile("[a-z0-9]{32}")  # Anything else may hold a NUL, which PostgreSQL refuses.
SPARE_NAMES = 7


def cookie_names() -> list[str]:
    """The installation's own name, then spares for when an unknown login already has it.

    The name comes from the secret key, which all servers share and every backup holds. The spares
    keep apart sites that were given one secret, and copies of one data folder.
    """
    name = "blackjack_" + salted_hmac("login cookie", "", algorithm="sha256").hexdigest()[:12]
    return [name, *(f"{name}_{number}" for number in range(1, SPARE_NAMES + 1))]


class LoginCookieMiddleware(SessionMiddleware):
    """Also reads Django's `sessionid`, which the first release and the test client set."""

    def process_request(self, request: HttpRequest) -> None:
        names = cookie_names()
        for name in (settings.SESSION_COOKIE_NAME, *names):
            key = request.COOKIES.get(name, "")
            if SESSION_KEY.fullmatch(key) and (session := self.SessionStore(key)).keys():
                request.session = session
                request.META["LOGIN_COOKIE_KEY"] = key
                # Saving a session sends its cookie, which carries a `sessionid` over.
                session.modified = key not in map(request.COOKIES.get, names)
                return
        request.session = self.SessionStore()

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        cookie = response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        if cookie and cookie.value:
            cookie.set(_name_to_write(request), cookie.value, cookie.coded_value)
            response.cookies[cookie.key] = cookie
        elif request.session.is_empty():  # Logged out.
            for name in _known_cookies(request):
                response.delete_cookie(name, samesite="Lax")
        return response


@receiver(user_logged_out)
def end_spare_logins(request: HttpRequest, **kwargs: Any) -> None:
    """A form sent twice can leave a player two logins here, and the second would take over."""
    player_id = request.session.get(PLAYER_ID)
    for name in cookie_names():
        key = request.COOKIES.get(name, "")
        if player_id and SESSION_KEY.fullmatch(key):
            session = type(request.session)(key)
            if session.get(PLAYER_ID) == player_id:
                session.delete()


def _known_cookies(request: HttpRequest) -> list[str]:
    """The names under which the browser sent the session that this request began with."""
    key = request.META.get("LOGIN_COOKIE_KEY")
    return [name for name, value in request.COOKIES.items() if value == key]


def _name_to_write(request: HttpRequest) -> str:
    names = cookie_names()
    known = [name for name in _known_cookies(request) if name in names]
    free = [name for name in names if not request.COOKIES.get(name)]
    return (known or free or names[-1:])[0]
