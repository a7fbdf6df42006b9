"""Serving the site under the path of BLACKJACK_URL, which the proxy passes on unchanged."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings


def strip_site_path(application: WSGIApplication) -> WSGIApplication:
    """Takes FORCE_SCRIPT_NAME off the path. middleware/sub_path.py refuses a path without it."""

    def middleware(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("SCRIPT_NAME", "") + environ["PATH_INFO"]
        if path.startswith(f"{settings.SITE_PATH}/"):
            environ["PATH_INFO"] = path.removeprefix(settings.SITE_PATH)
        else:
            environ["PATH_OUTSIDE_SITE"] = path
        # A site further up may have cookies of the same names. Browsers send ours first,
        # but Django takes the last.
        environ["HTTP_COOKIE"] = ";".join(reversed(environ.get("HTTP_COOKIE", "").split(";")))
        return application(environ, start_response)

    return middleware if settings.SITE_PATH else application
