"""Setting a password: a player's own, or through a one-time link, which needs no mail server."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from tables.core import receipts
from tables.core.locking import WriteConflict
from tables.core.refusals import Code, Refused
from tables.models import Player

from . import login_codes
from .players import check_may_manage


class _Tokens(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: Player, timestamp: int) -> str:
        """A link made for a plain player must not open that account once it is staff."""
        standing = (user.is_active, user.is_staff, user.is_superuser)
        number = user.link_number or ""  # The first release's links have none.
        return f"{super()._make_hash_value(user, timestamp)}{standing}{number}"


tokens = _Tokens()


def make_link(player: Player, *, author: Player, key: str = "") -> str:
    """The link's path. It works once, within `PASSWORD_RESET_TIMEOUT`.

    It ends the older links, unless the last one was made with the same `key`.
    """
    check_may_manage(player, author, Code.LINK_FOR_STAFF)
    if not player.is_active:
        raise Refused(Code.LINK_FOR_INACTIVE)
    if not is_repeat(player, key):
        Player.objects.filter(pk=player.pk).update(link_number=F("link_number") + 1, link_key=key)
    Player.objects.filter(pk=player.pk).update(link_made_at=timezone.now())
    player.refresh_from_db()
    uid = urlsafe_base64_encode(str(player.pk).encode())
    return reverse("set-password", args=[uid, tokens.make_token(player)])


def end_links(player: Player) -> bool:
    """Ends the player's links for good, and returns whether one was still waiting to be used."""
    made = player.link_made_at
    Player.objects.filter(pk=player.pk).update(link_number=F("link_number") + 1, link_made_at=None)
    if made is None or (player.last_login and player.last_login > made):  # A login ends it too.
        return False
    return timezone.now() - made < timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)


def is_repeat(player: Player, key: str) -> bool:
    return bool(key) and key == player.link_key


@transaction.atomic
def set_password(player: Player, new_hash: str, receipt_key: str) -> None:
    """Stores the new password.

    Raises `WriteConflict` if the link was used or ended after `player` was read.
    """
    unchanged = Player.objects.filter(
        pk=player.pk, password=player.password, link_number=player.link_number
    )
    if not unchanged.update(password=new_hash, link_key=""):
        raise WriteConflict
    receipts.write(receipt_key, player)
    login_codes.withdraw_all(player)


@transaction.atomic
def save_own_password(player: Player, receipt_key: str) -> None:
    """Store what `set_password` has set. Raises WriteConflict if the same form came first."""
    receipts.write(receipt_key, player)
    player.save(update_fields=["password"])
    login_codes.withdraw_all(player)
