from typing import Any

from django.db import models
from django.db.models import Count, Max, Q, Sum

from tables.coach.review import Situation
from tables.engine import Card, Move
from tables.engine.cards import from_codes

from .bets import Bet
from .games import HouseRules
from .matches import Match
from .players import Player

# The same wrong move in the same kind of spot.
KIND = ("shape", "total", "against", "move", "best")


class MistakeQuerySet(models.QuerySet["Mistake"]):
    def in_euros(self) -> "MistakeQuerySet":
        return self.filter(match=None)

    def to_practise(self) -> "MistakeQuerySet":
        """The coach is silent about a match until it has ended."""
        return self.filter(Q(match=None) | Q(match__ended_at__isnull=False))

    def like(self, mistake: "Mistake") -> "MistakeQuerySet":
        return self.filter(**{field: getattr(mistake, field) for field in KIND})

    def commonest(self) -> dict[int, tuple[tuple[Any, ...], int]]:
        """By player, their commonest `KIND` and its number. Of two as common, the costlier."""
        kinds = self.values_list("player", *KIND).annotate(Count("pk"), Sum("cost"))
        rows = kinds.order_by("pk__count", "cost__sum", *KIND)
        return {player_id: (tuple(kind), times) for player_id, *kind, times, _cost in rows}

    def added_up(self) -> list[tuple[int, int, float]]:
        """The latest id, the number and the cost, for each kind and each set of legal moves."""
        return list(
            self.values(*KIND, "options")
            .annotate(latest=Max("pk"), times=Count("pk"), total_cost=Sum("cost"))
            .values_list("latest", "times", "total_cost")
        )


class Mistake(models.Model):
    """A move that `Situation.judge` found wrong. It is stored only for queries."""

    bet = models.ForeignKey(Bet, models.PROTECT, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="mistakes", db_index=False)
    game = models.ForeignKey(HouseRules, models.PROTECT, related_name="+", db_index=False)
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="mistakes")
    cards = models.TextField()
    upcard = models.CharField(max_length=2)
    options = models.TextField()  # The moves that were legal.
    seen = models.TextField(blank=True, db_default="", default="")  # In a shoe, the other cards.
    shape = models.CharField(max_length=9)
    total = models.PositiveSmallIntegerField()
    against = models.PositiveSmallIntegerField()
    move = models.CharField(max_length=9)
    best = models.CharField(max_length=9)
    cost = models.FloatField()  # In cents, on average. No money moves, so it is not rounded.

    objects = MistakeQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["player", "game", "id"], name="own_mistakes")]

    def __str__(self) -> str:
        return f"{self.move} with {self.cards} against {self.upcard}"

    @property
    def kind(self) -> tuple[str | int, ...]:
        return tuple(getattr(self, field) for field in KIND)

    @property
    def situation(self) -> Situation:
        """As the player faced it: with the cards seen, and no move that they could not pay for."""
        situation = self._with_all_options()
        if situation.gap(Move(self.best)):  # Only a short balance rules a better move out.
            free = frozenset(move for move in situation.options if not move.needs_stake)
            return situation._replace(options=free)
        return situation

    @property
    def follows_chart(self) -> bool:
        """Then it is no mistake. Earlier versions stored these if another move was a bit better."""
        if self.seen:  # Those versions had no shoes.
            return False
        move, situation = Move(self.move), self._with_all_options()
        if move is situation.chart_move:
            return True
        # Whether the balance was short takes an analysis, so it is asked last.
        if Move(self.best).needs_stake or move is not situation._replace(short=True).chart_move:
            return False
        return move is self.situation.chart_move

    def _with_all_options(self) -> Situation:
        return Situation(
            self.game.rules,
            from_codes(self.cards),
            Card.from_code(self.upcard),
            frozenset(map(Move, self.options.split())),
            seen=from_codes(self.seen),
            strategy=self.game.strategy,
        )
