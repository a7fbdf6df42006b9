"""Looking a match up by its short code, with a limit on guessing."""

from tables.core.refusals import Code, Refused
from tables.core.throttle import Throttle
from tables.models import Match, WrongCode

WRONG_PER_HOUR = 500  # Several classes behind one router, yet one code in nearly 10,000.
throttle = Throttle(WrongCode.objects, "match-code", Code.TOO_MANY_WRONG_CODES)


def find(code: str, address: str) -> Match:
    """The open match with this code.

    Past the limit a right code is refused too, or the guessing could go on.
    """
    throttle.check(address, WRONG_PER_HOUR)
    if match := Match.objects.open().filter(code=code).first():
        return match
    throttle.count(address, code=code)
    raise Refused(Code.WRONG_MATCH_CODE)
