from datetime import UTC, date, datetime, time, timedelta

from django.db import models
from django.db.models import Count
from django.utils import timezone

from tables.coach.drills import parse_drill
from tables.coach.review import Situation
from tables.engine import PRESETS

from .players import Player

ONE_DAY = timedelta(days=1)
TIME_TO_FINISH = timedelta(hours=1)  # After midnight, for a try that is under way.
RIGHT, WRONG = "+", "-"
RULES = PRESETS["casino"]
HANDS_A_DAY = 10


def today() -> date:
    """In UTC, whatever the player's time zone."""
    return timezone.now().astimezone(UTC).date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + ONE_DAY, time.min, UTC)


def is_open(day: date) -> bool:
    return day <= today() and timezone.now() < end_of(day) + TIME_TO_FINISH


class DailyHands(models.Model):
    """One day's hands. They are drawn at random when first needed, so none is known earlier."""

    day = models.DateField(primary_key=True)
    hands = models.JSONField()  # Such as "TS 6H 9D": the hand, then the upcard.

    def __str__(self) -> str:
        return str(self.day)

    def situation(self, index: int) -> Situation:
        return parse_drill(RULES, self.hands[index])


class DailyTryQuerySet(models.QuerySet["DailyTry"]):
    def recent(self) -> dict[date, "DailyTry"]:
        """One player's tries of yesterday and today."""
        return {each.day: each for each in self.filter(day__gte=today() - ONE_DAY)}

    def finished(self) -> "DailyTryQuerySet":
        return self.filter(streak__gt=0)

    def count_by_marks(self) -> dict[str, int]:
        """The finished ones. However many there are, ten marks give at most 1,024 rows."""
        return dict(self.finished().values_list("marks").annotate(Count("pk")))


class DailyTry(models.Model):
    """A player's answers to one day's hands. It is stored with the first answer."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="daily_tries", db_index=False)
    day = models.DateField(db_index=True)
    moves = models.TextField(default="")  # With spaces between.
    marks = models.CharField(max_length=HANDS_A_DAY, default="")  # RIGHT or WRONG for each.
    streak = models.PositiveIntegerField(default=0)  # Days in a row; 0 until this one is finished.

    objects = DailyTryQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="one_try_a_day")]

    def __str__(self) -> str:
        return f"{self.day} {self.marks}"

    @property
    def answered(self) -> int:
        return len(self.marks)

    @property
    def finished(self) -> bool:
        return self.answered == HANDS_A_DAY

    @property
    def score(self) -> int:
        return self.marks.count(RIGHT)
