"""Error pages, in the visitor's language."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh


def page(request: HttpRequest, status: int, title: str, text: str, **context: Any) -> HttpResponse:
    return render(request, "error.html", {"title": title, "text": text, **context}, status=status)


def bare_page(status: int, title: str, text: str) -> HttpResponse:
    """For when the session or the database may be what is broken."""
    return HttpResponse(
        render_to_string("error.html", {"title": title, "text": text, "bare": True}), status=status
    )


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return bare_page(400, _("That request made no sense"), _("Go back, reload and try again."))


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return page(request, 403, _("Not allowed"), _("Your account may not do that."))


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    text = _("There is no such page, or it belongs to someone else.")
    return page(request, 404, _("Nothing here"), text)


def wrong_method(request: HttpRequest, allowed: str) -> HttpResponse:
    text = _("This address cannot be opened that way. Use the buttons on the site.")
    response = page(request, 405, _("Nothing here"), text)
    response["Allow"] = allowed
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    text = _("The fault is ours. Your balance and your rounds are safe: try again in a moment.")
    return bare_page(500, _("Something went wrong"), text)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = _("The form was out of date, or cookies are off. Go back, reload and try again.")
    return page(request, 403, _("Nothing was changed"), text)


def locked_out(request: HttpRequest, *args: Any) -> HttpResponse:
    text = _("There were too many wrong passwords for this name. Try again in ten minutes.")
    return page(request, 429, _("Please wait"), text)


def suspended(request: HttpRequest) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    text = _("Your balance and your rounds are kept. Ask whoever runs this site.")
    return page(request, 403, _("This account is suspended"), text, offer_logout=True)
