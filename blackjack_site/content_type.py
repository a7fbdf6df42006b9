"""Django parses Content-Type while it builds the request, before any middleware could refuse it."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.core.handlers.wsgi import WSGIRequest

UNREADABLE = "unreadable"


def mark_unreadable_content_type(application: WSGIApplication) -> WSGIApplication:
    """Replaces a header that Django would fail on, so that `check_body` gets to answer."""

    def marking(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if ";" in environ.get("CONTENT_TYPE", ""):  # Only its parameters can be at fault.
            try:
                WSGIRequest(environ)
            except (ValueError, LookupError, TypeError):
                environ["CONTENT_TYPE"] = UNREADABLE
        return application(environ, start_response)

    return marking
