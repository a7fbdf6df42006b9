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
    """The date in the time zone of the request, which is UTC if the browser has named none."""
    return timezone.localdate()


def end_of(day: date) -> datetime:
    """The player's midnight."""
    return timezone.make_aware(datetime.combine(day + ONE_DAY, time.min)).astimezone(UTC)


def is_closed(day: date) -> bool:
    return day < timezone.localdate(timezone.now() - TIME_TO_FINISH)


def utc_offset() -> int:
    """How many minutes the player's zone is east of UTC, without summer time."""
    now = timezone.localtime()
    return ((now.utcoffset() or timedelta()) - (now.dst() or timedelta())) // timedelta(minutes=1)


class DailyHands(models.Model):
    """One day's hands. They are drawn at random when first needed, so none is known earlier."""

    day = models.DateField(primary_key=True)
    hands = models.JSONField()  # Such as "TS 6H 9D": the hand, then the upcard.

    def __str__(self) -> str:
        return str(self.day)

    def situation(self, index: int) -> Situation:
        return parse_drill(RULES, self.hands[index])


class DailyTryQuerySet(models.QuerySet["DailyTry"]):
    def latest_two(self) -> list["DailyTry"]:
        """Of one player, the latest first."""
        return list(self.order_by("-day")[:2])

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
    utc_offset = models.SmallIntegerField(db_default=0, default=0)  # When it began, in minutes.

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

    def streak_after(self, before: "DailyTry | None") -> int:
        """The streak that this try carries on from the one before it, or 0.

        A player who has moved east may skip one date, as a flight over the date line does.
        """
        if before is None:
            return 0
        most_days = 2 if self.utc_offset > before.utc_offset else 1
        return before.streak if (self.day - before.day).days <= most_days else 0
