import secrets
import uuid
from functools import cached_property
from typing import TYPE_CHECKING

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tables.engine import Deck, Game
from tables.engine.cards import commitment, join_seeds

from .tables import Table

if TYPE_CHECKING:
    from .bets import Bet

FORMAT_VERSION = 1


def new_server_seed() -> str:
    return secrets.token_hex(32)


class RoundState(models.TextChoices):
    BETTING = "betting", _("Betting")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")
    VOID = "void", _("Void")


OPEN_STATES = (RoundState.BETTING, RoundState.PLAYING)


class Round(models.Model):
    """Seeds and moves. Replayed under the game's rules, they give all the rest."""

    State = RoundState

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    table = models.ForeignKey(
        Table, models.PROTECT, related_name="rounds", db_index=False, verbose_name=_("table")
    )
    number = models.PositiveIntegerField(_("number"), default=1)
    state = models.CharField(_("state"), max_length=8, choices=RoundState, default="betting")
    # Counts the changes at the table while this round is open: see services.revisions.
    revision = models.PositiveIntegerField(default=0)
    format_version = models.PositiveSmallIntegerField(default=FORMAT_VERSION)
    server_seed = models.CharField(max_length=64, default=new_server_seed, editable=False)
    moves = models.TextField(_("moves"), blank=True)  # Separated by spaces.
    marks = models.JSONField(default=dict)  # Lists of coach.review.Mark, by step.
    dealer_cards = models.TextField(_("dealer’s cards"), blank=True)  # Empty until finished.
    deadline = models.DateTimeField(null=True)  # Only while open at a shared table with players.
    finished_at = models.DateTimeField(_("finished"), null=True)

    class Meta:
        verbose_name = _("round")
        verbose_name_plural = _("rounds")
        indexes = [
            models.Index(fields=["deadline"], condition=Q(deadline__isnull=False), name="running")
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

    @cached_property
    def seated_bets(self) -> list["Bet"]:
        """In seat order: a bet's index here is its seat in the engine."""
        return sorted(self.bets.all(), key=lambda bet: bet.position)

    @property
    def commitment(self) -> str:
        return commitment(self.server_seed)

    @property
    def client_seed(self) -> str:
        return join_seeds(bet.client_seed for bet in self.seated_bets)

    @property
    def step(self) -> int:
        return len(self.moves.split())

    def mark(self, mark: str) -> None:
        """Note something about the step that comes next."""
        self.marks[str(self.step)] = sorted({*self.marks.get(str(self.step), ()), mark})

    def bet_of(self, player_id: int | None) -> "Bet | None":
        return next((bet for bet in self.seated_bets if bet.player_id == player_id), None)

    def replay(self) -> Game:
        rules = self.table.game.rules
        deck = Deck.seeded(self.server_seed, self.client_seed, rules.decks)
        game = Game(rules, deck, [bet.amount for bet in self.seated_bets])
        for move in self.moves.split():
            game.play(move)
        return game
