"""Looking a match up by its short code, with a limit on guessing."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tables.core.refusals import Code, Refused
from tables.core.sign_ups import network_of
from tables.models import Match, WrongCode

WRONG_PER_HOUR = 500  # Several classes behind one router, yet one code in nearly 10,000.


def find(code: str, address: str) -> Match:
    """Past the limit a right code is refused too, or the guessing could go on."""
    network = salted_hmac("match-code", network_of(address), algorithm="sha256").hexdigest()
    an_hour_ago = timezone.now() - timedelta(hours=1)
    recent = WrongCode.objects.filter(address=network, created_at__gt=an_hour_ago)
    if recent.count() >= WRONG_PER_HOUR:
        raise Refused(Code.TOO_MANY_WRONG_CODES, most=WRONG_PER_HOUR)
    if match := Match.objects.open().filter(code=code).first():
        return match
    with transaction.atomic():
        WrongCode.objects.filter(created_at__lte=an_hour_ago).delete()
        WrongCode.objects.get_or_create(address=network, code=code)
    raise Refused(Code.WRONG_MATCH_CODE)
