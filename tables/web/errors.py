"""Error pages, in the visitor's language."""

import logging
import sys
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from tables.core.outages import drop_connections, note_outage, outage_behind
from tables.core.refusals import Refused, explain

from .resends import repeat_login_answer

logger = logging.getLogger("blackjack")


class ErrorPage(HttpResponse):
    """It keeps its `sentence`, which the API gives as JSON."""

    def __init__(self, request: HttpRequest | None, status: int, context: dict[str, Any]) -> None:
        super().__init__(render_to_string("web/error.html", context, request), status=status)
        self.sentence = str(context["text"])


def page(request: HttpRequest, status: int, title: str, text: str, **context: Any) -> HttpResponse:
    return ErrorPage(request, status, {"title": title, "text": text, **context})


def bare_page(status: int, title: str, text: str, **context: Any) -> HttpResponse:
    """An error page that needs no session and no database, since they may be what is broken."""
    response = ErrorPage(None, status, {"title": title, "text": text, "bare": True, **context})
    response["Cache-Control"] = "no-store"
    return response


def _visitors_language(request: HttpRequest) -> translation.override:
    """Sets the language for a page that is made before LocaleMiddleware has run."""
    return translation.override(translation.get_language_from_request(request))


def wrong_host(request: HttpRequest, host: str) -> HttpResponse:
    logger.warning("Refused the host %.100r. %s", host, _advice_for_log())
    with _visitors_language(request):
        text = _("This site is not set up for the address %(host)s.") % {"host": host[:100]}
        home = settings.SITE_URL and f"{settings.SITE_URL.geturl()}/"
        return bare_page(400, _("Wrong address"), text, advice=_advice(), home=home, stuck=not home)


def wrong_path(request: HttpRequest) -> HttpResponse:
    with _visitors_language(request):
        text = _("This site’s pages are all under %(path)s.") % {"path": reverse("home")}
        advice = _("If you run this site: the proxy must pass the path on unchanged.")
        return bare_page(404, _("Wrong address"), text, advice=advice)


def _advice() -> str:
    if not settings.SITE_URL:
        return _(
            "If you run this site: set BLACKJACK_URL to the address that people open, "
            "such as https://blackjack.example.org, and restart it."
        )
    return _(
        "If you run this site: BLACKJACK_URL is %(url)s. It must be the address that people "
        "open, and a proxy must pass on the Host header."
    ) % {"url": settings.SITE_URL.geturl()}


def _advice_for_log() -> str:
    with translation.override("en"):
        return _advice()


def too_large(request: HttpRequest) -> HttpResponse:
    with _visitors_language(request):
        text = _("A form may hold at most %(size)d KB. Go back and shorten what you entered.")
        size = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
        return bare_page(413, _("That was too much"), text % {"size": size})


def cut_off() -> HttpResponse:
    text = _("Only a part of the form arrived. Go back and send it again.")
    return bare_page(400, _("Nothing was changed"), text)


def unreadable_header(name: str) -> HttpResponse:
    text = _("The request’s %(name)s header cannot be read.") % {"name": name}
    return bare_page(400, _("That request made no sense"), text)


def unavailable(request: HttpRequest) -> HttpResponse:
    drop_connections()
    note_outage()
    text = _("The database is not available just now. Your balance and your rounds are safe.")
    again = request.get_full_path() if request.method == "GET" else request.headers.get("Referer")
    if not url_has_allowed_host_and_scheme(again, request.headers.get("Host")):
        again = reverse("home")
    response = bare_page(503, _("Try again in a moment"), text, again=again)
    response["Retry-After"] = "5"
    return response


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    if outage_behind(exception):
        return unavailable(request)
    return bare_page(400, _("That request made no sense"), _("Go back, reload and try again."))


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    """A `PermissionDenied` that was raised with a refusal gives that as its reason."""
    reason = exception.args[0] if exception and exception.args else None
    if not isinstance(reason, Refused):
        return page(request, 403, _("Not allowed"), _("Your account may not do that."))
    offer_login = not request.user.is_authenticated
    return page(request, 403, _("Not allowed"), explain(reason), offer_login=offer_login)


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    text = _("There is no such page, or it belongs to someone else.")
    return page(request, 404, _("Nothing here"), text)


def wrong_method(request: HttpRequest, allowed: str) -> HttpResponse:
    text = _("This address cannot be opened that way. Use the buttons on the site.")
    response = page(request, 405, _("Nothing here"), text)
    response["Allow"] = allowed
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    if outage_behind(sys.exception()):
        return unavailable(request)
    text = _("The fault is ours. Your balance and your rounds are safe: try again in a moment.")
    return bare_page(500, _("Something went wrong"), text)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith(("Origin checking failed", "Referer checking failed")):
        return _wrong_origin(request)
    if answer := repeat_login_answer(request):
        return answer
    text = _("The form was out of date, or cookies are off. Go back, reload and try again.")
    return page(request, 403, _("Nothing was changed"), text)


def _wrong_origin(request: HttpRequest) -> HttpResponse:
    """Names BLACKJACK_URL only where that setting may be the cause."""
    headers, advice = request.headers, None
    if headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        text = _("The form was sent from another site.")
    elif headers.get("Origin", headers.get("Referer", "null")) == "null":
        text = _(
            "Your browser did not say which site the form came from. Go back, reload and try "
            "again. If that does not help, let it send the Origin and Referer headers to this site."
        )
    else:
        logger.warning("Refused a form from another address. %s", _advice_for_log())
        text = _("The form came from an address that this site does not know as its own.")
        advice = _advice()
    return page(request, 403, _("Nothing was changed"), text, advice=advice)


def locked_out(request: HttpRequest, *args: Any) -> HttpResponse:
    text = _("There were too many wrong passwords for this name. Try again in ten minutes.")
    return page(request, 429, _("Please wait"), text)


def suspended(request: HttpRequest) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    text = _("Your balance and your rounds are kept. Ask whoever runs this site.")
    return page(request, 403, _("This account is suspended"), text, offer_logout=True)


def broken_round(request: HttpRequest) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    text = _(
        "What is stored of this table’s round is damaged. Ask whoever runs this site to void it: "
        "your stake then comes back. Other tables are not affected."
    )
    return page(request, 409, _("This round cannot go on"), text)
