"""The Django half of blackjack_site/sub_path.py."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tables.web import errors

View = Callable[[HttpRequest], HttpResponse]


def keep_to_site_path(get_response: View) -> View:
    """Refuses every other path, and keeps all cookies to ours. Some have no setting for that."""
    if not settings.SITE_PATH:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        if (path := request.META.get("PATH_OUTSIDE_SITE")) is not None:
            return redirect("home") if path == settings.SITE_PATH else errors.wrong_path(request)
        response = get_response(request)
        if response.get("Location") == "/":  # Where Django's set_language leads without a `next`.
            response["Location"] = f"{settings.SITE_PATH}/"
        for cookie in response.cookies.values():
            cookie["path"] = f"{settings.SITE_PATH}/"
        return response

    return middleware
