"""One-time links that set a password, so that the site needs no mail server."""

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from tables.models import Player

from .refusals import Code, Refused


class _Tokens(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: Player, timestamp: int) -> str:
        """A link made for a plain player must not open that account once it is staff."""
        standing = (user.is_active, user.is_staff, user.is_superuser)
        return f"{super()._make_hash_value(user, timestamp)}{standing}"


tokens = _Tokens()


def make_link(player: Player, *, author: Player) -> str:
    """The link's path. It works once, within `PASSWORD_RESET_TIMEOUT`."""
    if (player.is_staff or player.is_superuser) and not author.is_superuser:
        raise Refused(Code.LINK_FOR_STAFF)
    if not player.is_active:
        raise Refused(Code.LINK_FOR_INACTIVE)
    uid = urlsafe_base64_encode(str(player.pk).encode())
    return reverse("set-password", args=[uid, tokens.make_token(player)])
