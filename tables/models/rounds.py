import secrets
import uuid
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tables.engine import Card, Game
from tables.engine.cards import commitment, from_codes, round_seed
from tables.engine.replay import SHUFFLE_VERSIONS, SeatBet, replay
from tables.engine.shoe import seen_hash

from .tables import Seat, Table

if TYPE_CHECKING:
    from .bets import Bet


def new_server_seed() -> str:
    return secrets.token_hex(32)


def table_version(round_id: uuid.UUID, revision: int) -> str:
    """From a table's open round. It differs after every change at the table."""
    return f"{round_id} {revision}"


def _is_marks(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(mark, str) for mark in value)


class RoundState(models.TextChoices):
    BETTING = "betting", _("Betting")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")
    VOID = "void", _("Void")


OPEN_STATES = (RoundState.BETTING, RoundState.PLAYING)


class BrokenRound(Exception):
    """What is stored of a round cannot be replayed: it was edited, or damaged."""

    def __init__(self, round_: "Round", reason: str) -> None:
        super().__init__(f"Round {round_.pk} cannot be replayed: {reason}")


class RoundQuerySet(models.QuerySet["Round"]):
    def open(self) -> "RoundQuerySet":
        return self.filter(state__in=OPEN_STATES)

    def overdue(self) -> "RoundQuerySet":
        return self.filter(deadline__lte=timezone.now())

    def at_seats_of(self, player_id: int) -> "RoundQuerySet":
        """Those of the shared tables at which this player sits."""
        seats = Seat.objects.filter(player=player_id, left_at=None)
        return self.filter(table__in=seats.values("table"), table__match=None)

    def with_news(self, since: datetime) -> "RoundQuerySet":
        """The open rounds of shared tables that have changed since then, or run out of time."""
        return self.filter(Q(changed_at__gt=since) | Q(deadline__range=(since, timezone.now())))

    def unchanged(self, round_id: uuid.UUID, revision: int) -> bool:
        """Whether this round's table is as it was at that revision, with nothing overdue."""
        in_time = Q(deadline=None) | Q(deadline__gt=timezone.now())
        return self.filter(in_time, pk=round_id, revision=revision).exists()


class Round(models.Model):
    """Seeds and moves. Replayed under the game's rules, they give all the rest."""

    State = RoundState

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    table = models.ForeignKey(
        Table, models.PROTECT, related_name="rounds", db_index=False, verbose_name=_("table")
    )
    number = models.PositiveIntegerField(_("number"), default=1)
    state = models.CharField(_("state"), max_length=8, choices=RoundState, default="betting")
    # Counts the changes at the table while this round is open: see core.locking.
    revision = models.PositiveIntegerField(default=0)
    format_version = models.PositiveSmallIntegerField(default=1)  # The rules set it at the deal.
    server_seed = models.CharField(max_length=64, default=new_server_seed, editable=False)
    # Only in a game with a shoe: its id, from its first deal on, and the earlier rounds' cards.
    shoe = models.UUIDField(null=True, editable=False)
    seen = models.TextField(blank=True, editable=False)
    moves = models.TextField(_("moves"), blank=True)  # Separated by spaces.
    marks = models.JSONField(default=dict)  # Lists of coach.review.Mark, by step.
    dealer_cards = models.TextField(_("dealer’s cards"), blank=True)  # Empty until finished.
    deadline = models.DateTimeField(null=True)  # Only while open at a shared table with players.
    changed_at = models.DateTimeField(null=True)  # Only while open at a shared table, for streams.
    finished_at = models.DateTimeField(_("finished"), null=True)

    objects = RoundQuerySet.as_manager()

    class Meta:
        verbose_name = _("round")
        verbose_name_plural = _("rounds")
        indexes = [
            models.Index(fields=["deadline"], condition=Q(deadline__isnull=False), name="running"),
            models.Index(fields=["changed_at"], condition=Q(changed_at__isnull=False), name="live"),
            models.Index(fields=["shoe"], condition=Q(shoe__isnull=False), name="shoes"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="round_numbers"),
            models.UniqueConstraint(
                fields=["table"],
                condition=Q(state__in=["betting", "playing"]),
                name="one_open_round",
            ),
        ]

    def __str__(self) -> str:
        return str(self.pk)

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.pk])

    @classmethod
    def new(cls, table: Table, number: int) -> "Round":
        """Unsaved. In a duplicate match, it has the same seed at every table."""
        round_ = cls(table=table, number=number)
        if table.match and table.match.duplicate:
            round_.server_seed = round_seed(table.match.seed, number)
        return round_

    @cached_property
    def seated_bets(self) -> list["Bet"]:
        """In seat order: a bet's index here is its seat in the engine."""
        return sorted(self.bets.all(), key=lambda bet: bet.position)

    @property
    def commitment(self) -> str:
        return commitment(self.server_seed)

    @property
    def seen_cards(self) -> list[Card]:
        try:
            return from_codes(self.seen)
        except ValueError as error:
            raise BrokenRound(self, f"among its seen cards, {error}") from error

    @property
    def seen_hash(self) -> str:
        return seen_hash(self.seen.split())

    @property
    def step(self) -> int:
        return len(self.moves.split())

    def mark(self, mark: str) -> None:
        """Note something about the step that comes next."""
        self.marks[str(self.step)] = sorted({*self.marks.get(str(self.step), ()), mark})

    def is_marked(self, mark: str, step: int) -> bool:
        return mark in self.marks.get(str(step), ())

    def bet_of(self, player_id: int | None) -> "Bet | None":
        return next((bet for bet in self.seated_bets if bet.player_id == player_id), None)

    def may_show_seed(self) -> bool:
        """Everything that shows the server seed asks here first, since it gives the whole deck."""
        match = self.table.match
        return self.state == RoundState.FINISHED and not (match and match.hides_play)

    def replay(self) -> Game:
        """The engine as the stored moves leave it, or `BrokenRound`."""
        if self.format_version not in SHUFFLE_VERSIONS:
            raise BrokenRound(self, f"its format {self.format_version} is unknown")
        if self.state == RoundState.BETTING and self.moves:
            raise BrokenRound(self, "it has moves, but has not been dealt")
        if not isinstance(self.marks, dict) or not all(map(_is_marks, self.marks.values())):
            raise BrokenRound(self, "its marks are not lists of words, by step")
        bets = [SeatBet(bet.amount, bet.client_seed) for bet in self.seated_bets]
        rules = self.table.game.rules
        try:
            engine = replay(rules, self.server_seed, bets, self.moves.split(), self.seen_cards)
        except ValueError as error:
            raise BrokenRound(self, str(error)) from error
        if self.state == (RoundState.PLAYING if engine.finished else RoundState.FINISHED):
            raise BrokenRound(self, f"it is stored as {self.state}, but its replay is not")
        return engine
