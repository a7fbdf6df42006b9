"""No view sees a form that arrived in part, or that cannot be decoded."""

import codecs
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, UnreadablePostError

from blackjack_site.content_type import UNREADABLE
from tables.web import errors

# Django would take any of Python's codecs, and fail on those that are not for text, such as hex.
CHARSETS = ("utf-8", "ascii", "iso8859-1", "cp1252")


def check_body(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        charset = codecs.lookup(request.encoding or "utf-8").name
        if request.content_type == UNREADABLE or charset not in CHARSETS:
            return errors.unreadable_header("Content-Type")
        if length := request.META.get("CONTENT_LENGTH"):
            if not str(length).isdecimal():
                return errors.unreadable_header("Content-Length")
            if not _arrived_whole(request, int(length)):
                return errors.cut_off()
        return get_response(request)

    return middleware


def _arrived_whole(request: HttpRequest, length: int) -> bool:
    """Django parses whatever came, so `bet=25` cut off by a lost connection would bet 2."""
    try:
        return len(request.body) >= length
    except UnreadablePostError:
        return False
