"""Who may sign up, and how many from one address."""

import ipaddress
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from tables.models import Player, SignUp

from . import players
from .refusals import Code, Refused

PER_HOUR = 500  # Several classes behind one router, typos and all.


def admit(name: str, address: str, code: str = "") -> Player:
    if not settings.SIGN_UP_OPEN:
        raise Refused(Code.SIGN_UP_CLOSED)
    key = salted_hmac("sign-up", _network(address), algorithm="sha256").hexdigest()
    an_hour_ago = timezone.now() - timedelta(hours=1)
    if SignUp.objects.filter(address=key, created_at__gt=an_hour_ago).count() >= PER_HOUR:
        raise Refused(Code.TOO_MANY_SIGN_UPS)
    with transaction.atomic():
        SignUp.objects.filter(created_at__lte=an_hour_ago).delete()
        SignUp.objects.create(address=key)  # A wrong code counts too, which limits guessing.
        if _is_invitation_code(code):
            return players.create_player(name)
    raise Refused(Code.WRONG_INVITATION_CODE)


def _is_invitation_code(code: str) -> bool:
    wanted = settings.INVITATION_CODE.casefold()  # Phones capitalise the first letter.
    return not wanted or constant_time_compare(code.casefold(), wanted)


def _network(address: str) -> str:
    """One IPv6 connection comes with a whole /64 of addresses."""
    with suppress(ValueError):
        parsed = ipaddress.IPv6Address(address)
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((parsed, 64), strict=False))
    return address
