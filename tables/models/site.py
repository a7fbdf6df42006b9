"""What servers that share a database must agree on."""

from django.db import models
from django.utils import timezone


class Secret(models.Model):
    """The site's secret key, in one row. Only PostgreSQL uses it: SQLite has a data folder."""

    value = models.TextField()

    def __str__(self) -> str:
        return "secret"


class SignUp(models.Model):
    """A recent sign-up, counted against its address. It names no player."""

    address = models.CharField(max_length=64, db_index=True)  # A keyed hash.
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.created_at:%Y-%m-%d %H:%M}"
