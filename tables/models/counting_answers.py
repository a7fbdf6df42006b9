from typing import NamedTuple

from django.db import models
from django.db.models import Count, Q
from django.utils.translation import gettext_lazy as _

from .players import Player


class CountingDrill(models.TextChoices):
    RUNNING = "running", _("Running count")
    TRUE = "true", _("True count")
    INDEX = "index", _("Index plays")


class Tally(NamedTuple):
    answered: int = 0
    correct: int = 0
    index_plays: int = 0  # Questions whose index play was not the chart's move.
    plays_found: int = 0


class CountingAnswerQuerySet(models.QuerySet["CountingAnswer"]):
    def tally(self) -> Tally:
        return Tally(
            **self.aggregate(
                answered=Count("pk"),
                correct=Count("pk", filter=Q(right=True)),
                index_plays=Count("found"),
                plays_found=Count("pk", filter=Q(found=True)),
            )
        )


class CountingAnswer(models.Model):
    """A player's first answer to one question of a counting drill."""

    player = models.ForeignKey(
        Player, models.PROTECT, related_name="counting_answers", db_index=False
    )
    drill = models.CharField(max_length=7, choices=CountingDrill)
    seed = models.PositiveBigIntegerField()  # The question is dealt from it.
    answer = models.CharField(max_length=9)  # A number or a move.
    right = models.BooleanField()
    found = models.BooleanField(null=True)  # See `Grade`.

    objects = CountingAnswerQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "drill", "seed"], name="one_counting_answer")
        ]

    def __str__(self) -> str:
        return f"{self.drill}: {self.answer}"
