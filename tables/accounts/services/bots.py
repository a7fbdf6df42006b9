"""Bot accounts: players that someone has made, and runs from outside with a token."""

import hashlib

from django.conf import settings
from django.db import transaction
from django.utils.crypto import salted_hmac

from tables.core import receipts, sign_ups
from tables.core.locking import lock_open_account
from tables.core.refusals import Code, Refused
from tables.models import Player, Receipt

MOST_BOTS = 5


def create(owner: Player, name: str, address: str, code: str, form_key: str) -> tuple[Player, str]:
    """Makes a bot, and returns it with its token. The same `form_key` gives the same two."""
    with transaction.atomic():
        _lock(owner)
        if receipt := Receipt.objects.find(form_key):
            return receipt.player, _token_again(receipt.player, form_key)
        if owner.bots.count() >= MOST_BOTS:
            raise Refused(Code.TOO_MANY_BOTS, most=MOST_BOTS)
        try:
            bot = sign_ups.create_if_admitted(name, address, code, form_key, {"owner": owner})
            return bot, _new_token(bot, form_key)
        except Refused as error:  # Raised after the commit, so that a wrong code has counted.
            refusal = Refused(Code.NAME_IN_USE) if error.code is Code.NAME_TAKEN else error
    raise refusal


@transaction.atomic
def replace_token(owner: Player, bot_id: int, form_key: str) -> tuple[Player, str]:
    """Ends the bot's token, and returns a new one. Raises `DoesNotExist` for another's bot."""
    _lock(owner)
    bot = owner.bots.get(pk=bot_id)
    if Receipt.objects.find(form_key):
        return bot, _token_again(bot, form_key)
    receipts.write(form_key, bot)
    return bot, _new_token(bot, form_key)


def find(token: str) -> Player | None:
    return Player.objects.select_related("owner").filter(token_hash=_hash(token)).first()


def _lock(owner: Player) -> None:
    if not settings.BOTS_ALLOWED:
        raise Refused(Code.BOTS_OFF)
    if not lock_open_account(owner):
        raise Refused(Code.ACCOUNT_CLOSED)


def _new_token(bot: Player, form_key: str) -> str:
    bot.link_number += 1
    token = _token(bot, form_key)
    bot.token_hash = _hash(token)
    bot.save(update_fields=["link_number", "token_hash"])
    return token


def _token_again(bot: Player, form_key: str) -> str:
    if _hash(token := _token(bot, form_key)) != bot.token_hash:
        raise Refused(Code.TOKEN_REPLACED)
    return token


def _token(bot: Player, form_key: str) -> str:
    """It follows from the form and the site's secret, so a form whose answer was lost gets it."""
    about = f"{bot.pk} {bot.link_number} {form_key}"
    return "bot_" + salted_hmac("bot-token", about, algorithm="sha256").hexdigest()[:40]


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
