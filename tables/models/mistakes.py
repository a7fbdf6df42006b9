from typing import Any

from django.db import models
from django.db.models import Count, Max, Sum

from tables.coach.review import Situation
from tables.engine import Card, Move
from tables.engine.cards import from_codes

from .bets import Bet
from .games import HouseRules
from .players import Player


class MistakeQuerySet(models.QuerySet["Mistake"]):
    def costliest(self) -> "models.QuerySet[Mistake, dict[str, Any]]":
        """The same wrong move in the same kind of spot, added up."""
        return (
            self.values("shape", "total", "against", "move", "best")
            .annotate(times=Count("pk"), total_cost=Sum("cost"), latest=Max("pk"))
            .order_by("-total_cost")
        )


class Mistake(models.Model):
    """A move that `Situation.judge` found wrong. It is stored only for queries."""

    bet = models.ForeignKey(Bet, models.PROTECT, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="mistakes", db_index=False)
    game = models.ForeignKey(HouseRules, models.PROTECT, related_name="+", db_index=False)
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
    def situation(self) -> Situation:
        """As the player faced it: with the cards seen, and no move that they could not pay for."""
        situation = Situation(
            self.game.rules,
            from_codes(self.cards),
            Card.from_code(self.upcard),
            frozenset(map(Move, self.options.split())),
            seen=from_codes(self.seen),
            strategy=self.game.strategy,
        )
        if situation.gap(Move(self.best)):  # Only a short balance rules a better move out.
            free = frozenset(move for move in situation.options if not move.cost(2))
            return situation._replace(options=free)
        return situation
