"""An admin adds a player, whether or not sign-up is open."""

from django.db import transaction

from tables.core import receipts
from tables.core.refusals import Code, Refused
from tables.core.sign_ups import create_player
from tables.models import Player, Receipt

from . import passwords


@transaction.atomic
def add_player(name: str, *, author: Player, receipt_key: str) -> tuple[Player, str]:
    """The new player, and the path of their set-password link."""
    player = create_player(name)
    receipts.write(receipt_key, player)
    return player, passwords.make_link(player, author=author, key="added")


@transaction.atomic
def repeat_link(receipt: Receipt, *, author: Player) -> str:
    """The link again, for a form sent twice. The right to add never opens an account in use."""
    player = Player.objects.select_for_update().get(pk=receipt.player_id)
    if player.has_usable_password() or player.link_number != 1:
        raise Refused(Code.STALE)
    return passwords.make_link(player, author=author, key=player.link_key)
