"""Looking a match, a group or a login up by its code, with one limit on guessing."""

from typing import TypeVar

from django.db.models import Model, QuerySet
from django.utils.crypto import salted_hmac

from tables.models import WrongCode
from tables.models.site import WRONG_CODE_LENGTH

from .refusals import Code, Refused
from .throttle import Throttle

M = TypeVar("M", bound=Model)

WRONG_PER_HOUR = 500  # Several classes behind one router, yet one match code in nearly 10,000.
throttle = Throttle(WrongCode.objects, "match-code", Code.TOO_MANY_WRONG_CODES)


def digest(code: str) -> str:
    return salted_hmac("code", code, algorithm="sha256").hexdigest()


def find(with_code: QuerySet[M], code: str, address: str, wrong: Code) -> M:
    """The first of these rows. If there is none, the guess is counted and refused as `wrong`.

    Past the limit a right code is refused too, or the guessing could go on.
    """
    throttle.check(address, WRONG_PER_HOUR)
    if row := with_code.first():
        return row
    # As a hash, since a wrong code may be a right one with a typo.
    throttle.count(address, code=digest(code)[:WRONG_CODE_LENGTH])
    raise Refused(wrong)
