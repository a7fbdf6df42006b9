from django.db import models
from django.utils import timezone

from .players import Player


class LoginCode(models.Model):
    """A one-time way into an account. It stays after its use, to tell the owner who gave it out."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="login_codes")
    given_by = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    digest = models.CharField(max_length=64, unique=True)  # A keyed hash of the code.
    created_at = models.DateTimeField(default=timezone.now)
    used_by = models.CharField(max_length=64, blank=True)  # A key that names the browser.

    def __str__(self) -> str:
        return f"{self.created_at:%Y-%m-%d %H:%M}"
