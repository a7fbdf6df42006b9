"""Finds the player who is linked to an identity. Sessions store this class's path: keep it."""

from typing import Any

from django.contrib.auth.backends import AllowAllUsersRemoteUserBackend
from django.http import HttpRequest

from tables.models import Player

BACKEND = f"{__name__}.SignOnBackend"


class SignOnBackend(AllowAllUsersRemoteUserBackend):
    def authenticate(self, request: HttpRequest | None, remote_user: str) -> Player | None:  # type: ignore[override]
        """Never by the name, as Django would: anyone may have chosen that."""
        return Player.objects.filter(identity=remote_user).first() if remote_user else None


def is_sign_on(request: HttpRequest, credentials: dict[str, Any] | None) -> bool:
    """Tells django-axes that a newcomer's unknown identity is no wrong password."""
    return "remote_user" in (credentials or {})
