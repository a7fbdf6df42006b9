"""Which status, code and sentence each exception of an operation gets."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from tables.core.faults import log_broken_round
from tables.core.money import in_chips
from tables.core.refusals import Code, Refused, explain
from tables.models.rounds import BrokenRound

from .errors import ApiError

STATUSES = {
    Code.BOTS_OFF: 403,
    Code.WRONG_MATCH_CODE: 404,
    Code.WRONG_GROUP_CODE: 404,
    Code.TOO_MANY_WRONG_CODES: 429,
}  # Any other refusal is a 409.


@contextmanager
def worded_for(in_match: bool) -> Iterator[None]:
    """Words a refusal in a match with chips in place of euros."""
    try:
        yield
    except Refused as refusal:
        with in_chips(in_match):
            raise _error_for(refusal) from None


def _error_for(error: Exception) -> ApiError:
    match error:
        case Refused():
            status = STATUSES.get(error.code, 409)
            return ApiError(status, error.code, explain(error), retry_after=3600 * (status == 429))
        case AuthenticationError():
            text = _(
                "This site knows no such token. Check it, or make a new one under Tools, Bots."
            )
            return ApiError(401, "wrong_token", text)
        case ValidationError():
            first = error.errors[0]
            return ApiError(422, "bad_request", f"{first['loc'][-1]}: {first['msg']}.")
        case HttpError():
            return ApiError(400, "bad_request", _("The request’s body is not JSON."))
        case BrokenRound():
            log_broken_round(error)
            return ApiError(409, "broken_round", _("This round cannot go on") + ".")
        case ApiError():
            return error
    return ApiError(404, "not_found", _("This bot has no such seat."))


def _answer(request: HttpRequest, error: Any) -> HttpResponse:
    return _error_for(error).response()


def answer_with_json(api: NinjaAPI) -> None:
    for kind in (ApiError, Refused, HttpError, ValidationError, BrokenRound, Http404):
        api.add_exception_handler(kind, _answer)
