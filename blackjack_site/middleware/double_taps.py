"""What every form needs to count once. See "Every click counts once" in docs/architecture.md."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from tables.web import resends

View = Callable[[HttpRequest], HttpResponse]


def prepare_for_second_tap(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method != "POST" or "HX-Request" in request.headers:
            return response
        if response.status_code < 400 and _has_just_logged_in(request):
            resends.remember_login_form(request, response)
        if response.status_code == 302:  # Tells the next page to include web/tap_guard.html.
            response.set_cookie(
                "form_sent",
                "1",
                max_age=3,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware


def _has_just_logged_in(request: HttpRequest) -> bool:
    """Only a login replaces the CSRF secret."""
    sent = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return request.user.is_authenticated and request.META.get("CSRF_COOKIE") != sent
