import uuid

from django.db import models
from django.db.models import Count, Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .games import HouseRules
from .matches import Match
from .players import Player

TURN_TIMES = (30, 60, 120, 300)  # seconds


class TableQuerySet(models.QuerySet["Table"]):
    def alone(self) -> "TableQuerySet":
        return self.filter(size=1, match=None)

    def shared(self) -> "TableQuerySet":
        return self.filter(size__gt=1, match=None)

    def with_company(self) -> "TableQuerySet":
        """Shared tables, and those of table matches."""
        return self.filter(size__gt=1)

    def owned_by(self, player_id: int | None) -> "TableQuerySet":
        """The tables with one seat that are this player's: alone, or in a duplicate match."""
        return self.filter(size=1, host=player_id or 0)

    def in_lobby(self, player_id: int | None) -> "TableQuerySet":
        """The listed tables that have players, and those at which this player sits."""
        sitting = Seat.objects.filter(table=OuterRef("pk"), left_at=None)
        return (
            self.filter(rounds__deadline__isnull=False, match=None)
            .annotate(
                taken=Count("seats", filter=Q(seats__left_at=None)),
                own=Exists(sitting.filter(player=player_id or 0)),
            )
            .filter(Q(listed=True, game__retired=False) | Q(own=True), taken__gt=0)
            .select_related("game", "host")
            .order_by("-own", "-taken", "pk")
        )


class Table(models.Model):
    """Where rounds are played, alone or in company. `play/formats.py` names the four kinds."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    game = models.ForeignKey(HouseRules, models.PROTECT, verbose_name=_("game"))
    # The host of a shared table, or the owner of one with one seat. `TableState` tells them apart.
    host = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("host"))
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="tables")
    size = models.PositiveSmallIntegerField(_("seats"), default=1)
    # How many computer players there are. Outside a match, people get their seats first.
    computers = models.PositiveSmallIntegerField(db_default=0, default=0)
    listed = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)
    host_changed_at = models.DateTimeField(null=True)
    turn_seconds = models.PositiveSmallIntegerField(default=TURN_TIMES[0])
    # In a table match: the rounds in a row in which only the clock has played.
    idle_rounds = models.PositiveSmallIntegerField(db_default=0, default=0)

    objects = TableQuerySet.as_manager()

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        constraints = [
            models.UniqueConstraint(
                fields=["host", "game"], condition=Q(size=1, match=None), name="one_own_table"
            )
        ]

    def __str__(self) -> str:
        return str(self.game)

    def get_absolute_url(self) -> str:
        if self.match_id:
            return reverse("match-play", args=[self.match_id])
        return reverse("table", args=[self.pk])


class Reaction(models.TextChoices):
    HELLO = "hello", _("Hello!")
    GOOD_LUCK = "good-luck", _("Good luck!")
    WELL_PLAYED = "well-played", _("Well played!")
    WOW = "wow", _("Wow!")
    OUCH = "ouch", _("Ouch!")
    THANKS = "thanks", _("Thanks!")


class Seat(models.Model):
    """A player's latest sitting at a table. It stays after they leave, to be summed up."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    position = models.PositiveSmallIntegerField(default=0)
    since = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True)
    missed = models.PositiveSmallIntegerField(default=0)  # Rounds sat out in a row.
    clock_placed_bet = models.BooleanField(db_default=False, default=False)  # In a table match.
    lapsed = models.BooleanField(default=False)  # It was freed because nobody bet for a long time.
    removed = models.BooleanField(default=False)
    reaction = models.CharField(max_length=16, choices=Reaction, blank=True)  # The latest.
    reacted_at = models.DateTimeField(null=True)
    reactions_sent = models.PositiveIntegerField(default=0)
    # When the table last told this player the count: the round's number, and the cards seen.
    count_round = models.PositiveIntegerField(db_default=0, default=0)
    count_cards = models.PositiveSmallIntegerField(db_default=0, default=0)
    count_answer = models.SmallIntegerField(null=True)  # None if they only looked.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "player"], name="one_seat_each"),
            models.UniqueConstraint(
                fields=["table", "position"], condition=Q(left_at=None), name="one_to_a_seat"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} ({self.position + 1})"
