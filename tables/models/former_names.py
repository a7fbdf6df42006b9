from datetime import timedelta

from django.db import models
from django.utils import timezone

from tables.names import MAX_LENGTH, imitated_key, name_key, name_shape

from .players import Player

RESERVED_FOR = timedelta(days=30)


class FormerNameQuerySet(models.QuerySet["FormerName"]):
    def reserved(self) -> "FormerNameQuerySet":
        return self.filter(changed_at__gt=timezone.now() - RESERVED_FOR)

    def like(self, name: str) -> "FormerNameQuerySet":
        """Those that are this name, or that it could be mistaken for."""
        keys = [name_key(name), imitated_key(name)]
        return self.filter(models.Q(name_key__in=keys) | models.Q(name_shape=name_shape(name)))


class FormerName(models.Model):
    """A name that a player has given up. For a while nobody else can take it and pass for them."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="former_names")
    name = models.CharField(max_length=MAX_LENGTH)
    name_key = models.CharField(max_length=3 * MAX_LENGTH)  # These two as in `Player`.
    name_shape = models.CharField(max_length=4 * MAX_LENGTH)
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = FormerNameQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name
