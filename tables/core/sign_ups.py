"""Who may sign up, and how many from one address."""

import ipaddress
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from tables.accounts.services import players
from tables.models import Player, Receipt, SignUp

from . import receipts
from .refusals import Code, Refused

PER_HOUR = 500  # Several classes behind one router, typos and all.


def admit(name: str, address: str, code: str = "", *, receipt_key: str = "") -> Player:
    """The same `receipt_key` again gives the same player, if nobody has used the account yet."""
    if player := _unused_account(receipt_key):
        return player
    try:
        return _create(name, address, code, receipt_key)
    except Refused:
        if player := _unused_account(receipt_key):  # The first sending has finished meanwhile.
            return player
        raise


def _unused_account(receipt_key: str) -> Player | None:
    """A password or a bet shows that the login did arrive, and then nothing may stand in for it."""
    receipt = Receipt.objects.find(receipt_key)
    if receipt is None:
        return None
    player = receipt.player
    used = player.has_usable_password() or player.bets.exists()
    return player if player.is_active and not (used or player.is_staff) else None


def _create(name: str, address: str, code: str, receipt_key: str) -> Player:
    if not settings.SIGN_UP_OPEN:
        raise Refused(Code.SIGN_UP_CLOSED)
    key = salted_hmac("sign-up", network_of(address), algorithm="sha256").hexdigest()
    an_hour_ago = timezone.now() - timedelta(hours=1)
    if SignUp.objects.filter(address=key, created_at__gt=an_hour_ago).count() >= PER_HOUR:
        raise Refused(Code.TOO_MANY_SIGN_UPS)
    with transaction.atomic():
        SignUp.objects.filter(created_at__lte=an_hour_ago).delete()
        SignUp.objects.create(address=key)  # A wrong code counts too, which limits guessing.
        if _is_invitation_code(code):
            player = players.create_player(name)
            if receipt_key:
                Receipt.objects.filter(key=receipt_key).delete()  # Of a namesake, since deleted.
                receipts.write(receipt_key, player)
            return player
    raise Refused(Code.WRONG_INVITATION_CODE)


def _is_invitation_code(code: str) -> bool:
    wanted = settings.INVITATION_CODE.casefold()  # Phones capitalise the first letter.
    return not wanted or constant_time_compare(code.casefold(), wanted)


def network_of(address: str) -> str:
    """One IPv6 connection comes with a whole /64 of addresses."""
    with suppress(ValueError):
        parsed = ipaddress.IPv6Address(address)
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((parsed, 64), strict=False))
    return address
