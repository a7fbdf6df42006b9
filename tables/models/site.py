"""What servers that share a database must agree on."""

from django.db import models
from django.utils import timezone

WRONG_CODE_LENGTH = 6


class Secret(models.Model):
    """The site's secret key, in one row. Only PostgreSQL uses it: SQLite has a data folder."""

    value = models.TextField()

    def __str__(self) -> str:
        return "secret"


class Heartbeat(models.Model):
    """When a server last wrote to the database, in one row: see `core/heartbeat.py`."""

    beat_at = models.DateTimeField()
    reachable_since = models.DateTimeField()  # The end of the latest outage or restart.

    def __str__(self) -> str:
        return f"{self.beat_at:%Y-%m-%d %H:%M:%S}"


class SignUp(models.Model):
    """A recent sign-up or new guest, counted against its address. It names no player."""

    address = models.CharField(max_length=64, db_index=True)  # A keyed hash.
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.created_at:%Y-%m-%d %H:%M}"


class WrongCode(models.Model):
    """A recent wrong guess at a code, counted against its address. It names no player."""

    address = models.CharField(max_length=64)  # A keyed hash.
    code = models.CharField(max_length=WRONG_CODE_LENGTH)  # The start of a keyed hash.
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["address", "code"], name="one_guess_each")]

    def __str__(self) -> str:
        return self.code
