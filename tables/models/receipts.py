from datetime import timedelta

from django.db import models
from django.utils import timezone

from .groups import Group
from .matches import Match
from .players import Player
from .tables import Table

KEPT_FOR = timedelta(hours=1)


class ReceiptQuerySet(models.QuerySet["Receipt"]):
    def expired(self) -> "ReceiptQuerySet":
        return self.filter(created_at__lte=timezone.now() - KEPT_FOR)

    def find(self, key: str) -> "Receipt | None":
        return self.filter(key=key, created_at__gt=timezone.now() - KEPT_FOR).first()


class Receipt(models.Model):
    """An idempotency key: this form has been carried out, so a repeat gets the same result."""

    key = models.CharField(max_length=64, primary_key=True)  # See web/resends.py.
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="+")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = ReceiptQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.created_at:%Y-%m-%d %H:%M}"
