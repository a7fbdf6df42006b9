"""Matches: a number of rounds, equal chips for all, and a winner."""

import secrets
import uuid
from datetime import datetime

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tables.engine.cards import commitment

from .accounts import Account
from .codes import MATCH_CODE_LENGTH, random_code
from .games import HouseRules
from .groups import TITLE_LENGTH, Group, Member
from .players import Player

CHIP = 100  # The ledger counts hundredths of a chip, as it counts cents.
FEWEST_ROUNDS, MOST_ROUNDS = 5, 50
MOST_CHIPS = 1_000_000
MOST_IN_DUPLICATE = 200
MOST_COMPUTERS = 6


def new_code() -> str:
    return random_code(MATCH_CODE_LENGTH)


def new_match_seed() -> str:
    return secrets.token_hex(32)


class MatchMode(models.TextChoices):
    TABLE = "table", _("At one table")
    DUPLICATE = "duplicate", _("Duplicate")


class Level(models.TextChoices):
    """How strong the opponents are in a match against the computer, the easiest first."""

    EASY = "easy", _("Easy opponents")
    MEDIUM = "medium", _("Mixed opponents")
    HARD = "hard", _("Strong opponents")


class MatchQuerySet(models.QuerySet["Match"]):
    def open(self) -> "MatchQuerySet":
        return self.filter(ended_at=None)

    def in_time(self) -> "MatchQuerySet":
        """Open, and not past the deadline. An overdue match stays open until a request ends it."""
        return self.open().filter(deadline__gt=timezone.now())

    def hiding_play(self) -> "MatchQuerySet":
        """See `Match.hides_play`."""
        return self.open().filter(mode=MatchMode.DUPLICATE)

    def open_since(self, moment: datetime) -> "MatchQuerySet":
        """Those that were open at that moment or later, even if nobody has come to end them."""
        return self.filter(deadline__gt=moment).exclude(ended_at__lt=moment)

    def of(self, player: Player) -> "MatchQuerySet":
        """Those that this player hosts or takes part in."""
        entered = player.entries.filter(removed=False).values("match")
        return self.filter(Q(host=player) | Q(pk__in=entered))

    def for_lists(self) -> "MatchQuerySet":
        """With all that a match's title and its line need."""
        return self.select_related("game", "host", "group")

    def held(self) -> "MatchQuerySet":
        """Without those that were called off."""
        return self.filter(Q(ended_at=None) | Q(started_at__isnull=False))

    def counted(self) -> "MatchQuerySet":
        """Those whose results count for their group's standings."""
        winners = Entry.objects.filter(match=OuterRef("pk"), chips_place=1)
        return self.filter(Exists(winners), struck_out=False)

    def last_played(self) -> "Match | None":
        return self.exclude(started_at=None).select_related("game").order_by("started_at").last()

    def open_to(self, player_id: int | None) -> "MatchQuerySet":
        """Those that this player can still join, if they have the link and there is room."""
        own_groups = Member.objects.present().filter(player=player_id or 0).values("group")
        allowed = Q(group=None) | Q(group__in=own_groups)
        entered = Entry.objects.of_person(player_id).values("match")
        return self.in_time().filter(allowed, joining_open=True).exclude(pk__in=entered)


class Match(models.Model):
    """Templates never get a Match, because it holds the seed."""

    Mode = MatchMode
    Level = Level

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    code = models.CharField(_("code"), max_length=MATCH_CODE_LENGTH, default=new_code)
    host = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("host"))
    game = models.ForeignKey(HouseRules, models.PROTECT, related_name="+", verbose_name=_("game"))
    mode = models.CharField(_("mode"), max_length=9, choices=MatchMode)
    rounds = models.PositiveSmallIntegerField(_("rounds"))
    starting_balance = models.PositiveIntegerField()
    hours = models.PositiveSmallIntegerField()  # From the start to the deadline.
    # At one table, the most empty seats that they fill. In duplicate, 1 is the pace-setter.
    computers = models.PositiveSmallIntegerField(db_default=0, default=0)
    bots = models.BooleanField(db_default=False, default=False)  # Whether bot accounts may join.
    # Only a match against the computer has one, and that chooses its computer players.
    level = models.CharField(max_length=6, choices=Level, db_default="", default="", blank=True)
    # Only a duplicate match uses these two. At one table, each round has seeds of its own.
    seed = models.CharField(max_length=64, default=new_match_seed, editable=False)
    client_seed = models.CharField(max_length=64, blank=True, editable=False)

    # A group's match is one of a season. If the group is deleted, it becomes an ordinary match.
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="matches")
    season = models.PositiveIntegerField(null=True)
    name = models.CharField(max_length=TITLE_LENGTH, db_default="", default="", blank=True)
    struck_out = models.BooleanField(db_default=False, default=False)

    joining_open = models.BooleanField(default=True)
    opened_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    deadline = models.DateTimeField()  # A host ends the match by moving it to the present.
    ending_since = models.DateTimeField(null=True)  # While a request is closing its tables.
    ended_at = models.DateTimeField(null=True)  # Set once no table has a hand left to play.
    rematch = models.OneToOneField("self", models.PROTECT, null=True, related_name="+")

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        constraints = [
            models.UniqueConstraint(fields=["code"], condition=Q(ended_at=None), name="match_codes")
        ]

    def __str__(self) -> str:
        return f"{self.game}, {self.opened_at:%Y-%m-%d}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @property
    def duplicate(self) -> bool:
        return self.mode == MatchMode.DUPLICATE

    @property
    def places(self) -> int:
        return MOST_IN_DUPLICATE if self.duplicate else self.game.rules.max_seats

    @property
    def most_computers(self) -> int:
        return 1 if self.duplicate else min(MOST_COMPUTERS, self.places - 1)

    @property
    def commitment(self) -> str:
        return commitment(self.seed)

    @property
    def overdue(self) -> bool:
        return self.deadline <= timezone.now()

    @property
    def called_off(self) -> bool:
        return bool(self.ended_at and not self.started_at)

    @property
    def hides_play(self) -> bool:
        """Whether seeds, cards, bets and chips are secret: they would tell what to bet on."""
        return self.duplicate and not self.ended_at

    def admits(self, player_id: int | None) -> bool:
        """Whether this player may enter it. A group's match is only for the members."""
        members = Member.objects.present().filter(group=self.group_id, player=player_id or 0)
        return not self.group_id or members.exists()

    def is_visible_to(self, player_id: int | None) -> bool:
        """A former member still sees the matches in which they took part."""
        entered = self.entries.of_person(player_id).filter(removed=False)
        return self.host_id == player_id or self.admits(player_id) or entered.exists()


class EntryQuerySet(models.QuerySet["Entry"]):
    def of_person(self, person_id: int | None) -> "EntryQuerySet":
        """Their own, and those of their bots."""
        return self.filter(Q(player=person_id or 0) | Q(player__owner=person_id or 0))


class Entry(models.Model):
    """One player's part in a match. It gets its chips and its table when play starts."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    account = models.OneToOneField(Account, models.PROTECT, null=True, related_name="entry")
    table = models.ForeignKey("Table", models.PROTECT, null=True, related_name="entries")
    rounds_done = models.PositiveSmallIntegerField(default=0)  # Void ones too.
    finished = models.BooleanField(default=False)  # Played every round, or went broke.
    removed = models.BooleanField(default=False)  # By the host, a suspension or a deletion.

    # The score, stored once when the match ends: see matches/services/scoring.py.
    first_bets = models.PositiveBigIntegerField(db_default=0, default=0)  # Added up.
    mistake_cost = models.FloatField(db_default=0, default=0)
    moves = models.PositiveIntegerField(db_default=0, default=0)
    right_moves = models.PositiveIntegerField(db_default=0, default=0)
    # What the mistakes cost for every 100 chips bet, in hundredths. None if no round counts.
    skill = models.PositiveIntegerField(null=True)
    chips_place = models.PositiveSmallIntegerField(null=True)
    skill_place = models.PositiveSmallIntegerField(null=True)
    # What the places earn in a group's season, in steps of a half.
    points = models.FloatField(db_default=0, default=0)
    skill_points = models.FloatField(db_default=0, default=0)

    objects = EntryQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="one_entry_each")]

    def __str__(self) -> str:
        return str(self.player)

    @property
    def playing(self) -> bool:
        return not (self.finished or self.removed)

    @property
    def chips(self) -> int:
        return self.account.balance if self.account else 0
