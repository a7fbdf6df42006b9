"""Making a player: who may sign up, and how many from one network."""

from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.crypto import constant_time_compare

from tables.models import FormerName, Player, Receipt, SignUp
from tables.names import MAX_LENGTH, name_key, tidy_name, validate_name

from . import ledger, login_help, receipts
from .refusals import Code, Refused, check_range
from .throttle import Throttle

PER_HOUR = 500  # Several classes behind one router, typos and all.
throttle = Throttle(SignUp.objects, "sign-up", Code.TOO_MANY_SIGN_UPS)


def admit(
    name: str, address: str, code: str = "", *, receipt_key: str = "", **made_in: Any
) -> Player:
    """Signs a visitor up. The same `receipt_key` gives the same player, while that is unused.

    `made_in` is the player's `made_in_group` or `made_in_match`.
    """
    if player := _unused_account(receipt_key):
        return player
    try:
        return create_if_admitted(name, address, code, receipt_key, made_in)
    except Refused as refusal:
        if player := _unused_account(receipt_key):  # The first sending has finished meanwhile.
            return player
        if refusal.code is Code.NAME_TAKEN:
            raise Refused(_way_back_to(name)) from None
        raise


def _way_back_to(name: str) -> Code:
    """The refusal that tells the owner of this name how they can really get in."""
    owner = Player.objects.filter(name_key=name_key(name)).first()
    if owner and owner.owner_id:  # It is a bot's name.
        return Code.NAME_IN_USE
    if not owner or owner.has_usable_password():
        return Code.NAME_TAKEN
    has_helper = login_help.helped_by().filter(pk=owner.pk).exists()
    return Code.NAME_TAKEN_ASK_FOR_CODE if has_helper else Code.NAME_TAKEN_NO_PASSWORD


def _unused_account(receipt_key: str) -> Player | None:
    """The player whom this form has made, unless a password or a bet shows that they got in."""
    receipt = Receipt.objects.find(receipt_key)
    if receipt is None:
        return None
    player = receipt.player
    used = player.has_usable_password() or player.bets.exists()
    return player if player.is_active and not (used or player.is_staff) else None


def create_if_admitted(
    name: str, address: str, code: str, receipt_key: str, fields: dict[str, Any]
) -> Player:
    """A new player with these fields, if the sign-up setting and the limit allow one."""
    if not settings.SIGN_UP_OPEN:
        raise Refused(Code.SIGN_UP_CLOSED)
    throttle.check(address, PER_HOUR)
    with transaction.atomic():
        throttle.count(address)  # A wrong code counts too, which limits guessing.
        if _is_invitation_code(code):
            player = create_player(name, **fields)
            if receipt_key:
                Receipt.objects.filter(key=receipt_key).delete()  # Of a namesake, since deleted.
                receipts.write(receipt_key, player)
            return player
    raise Refused(Code.WRONG_INVITATION_CODE)


def _is_invitation_code(code: str) -> bool:
    wanted = settings.INVITATION_CODE.casefold()  # Phones capitalise the first letter.
    return not wanted or constant_time_compare(code.casefold(), wanted)


def check_name(name: str) -> None:
    tidy = tidy_name(name)
    check_range("len(name)", len(tidy), 1, MAX_LENGTH)
    try:
        validate_name(tidy)
    except ValidationError as error:
        raise Refused(Code.BAD_NAME, reason=error.messages[0]) from None


def check_name_is_distinct(name: str, owner: Player | None = None) -> None:
    """Refuses a name that looks like another player's, or that is reserved for another player.

    Call it after storing the name: that waits for a player who is just giving the name up.
    """
    owners = [owner.pk] if owner else []
    if Player.objects.lookalikes(name).exclude(pk__in=owners).exists():
        raise Refused(Code.NAME_LOOKS_TAKEN)
    if FormerName.objects.reserved().like(name).exclude(player__in=owners).exists():
        raise Refused(Code.NAME_RESERVED)


def create_player(name: str, password: str | None = None, **fields: Any) -> Player:
    """A new player with the starting balance."""
    check_name(name)
    try:
        with transaction.atomic():
            player = Player.objects.create_user(name, password, **fields)
            check_name_is_distinct(name)
            ledger.pay_starting_balance(player.account)
    except IntegrityError:
        raise Refused(Code.NAME_TAKEN) from None
    return player
