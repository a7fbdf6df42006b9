from collections import defaultdict
from collections.abc import Collection

from django.db import models
from django.db.models import Sum

from tables.coach.learning import KNOWN_AFTER, Memory, with_known_elsewhere
from tables.coach.spots import Spot
from tables.coach.strategy import Strategy

from .games import HouseRules
from .players import Player
from .strategies import StoredStrategy


class ProgressQuerySet(models.QuerySet["Progress"]):
    def of(self, player_id: int | None, game: HouseRules) -> "ProgressQuerySet":
        """A visitor who has answered nothing has no id, and no progress."""
        return self.filter(player_id=player_id, game=game) if player_id else self.none()

    def memories(self) -> dict[Spot, Memory]:
        """Of one player in one game, the latest last."""
        return next(iter(self._memories_by_player().values()), {})

    def _memories_by_player(self) -> dict[int, dict[Spot, Memory]]:
        memories: dict[int, dict[Spot, Memory]] = defaultdict(dict)
        rows = self.order_by("answered_at", "pk").values_list(
            "player", "shape", "total", "against", "streak", "mistake_cost"
        )
        for row in rows:
            memories[row[0]][Spot(*row[1:4])] = Memory(*row[4:])
        return memories

    def memories_for(self, player_id: int | None, game: HouseRules) -> dict[Spot, Memory]:
        return self.memories_of_each([player_id], game)[player_id] if player_id else {}

    def memories_of_each(
        self, player_ids: Collection[int], game: HouseRules
    ) -> dict[int, dict[Spot, Memory]]:
        """The memories of this game, and the cells known in others where the move is the same.

        Blackjack and 17+4 share none, since their cards count differently. Three queries at most.
        """
        theirs = self.filter(player__in=player_ids)
        known = theirs.filter(game__variant=game.variant, streak__gte=KNOWN_AFTER).exclude(
            game=game
        )
        stored = StoredStrategy.objects.filter(game__in=known.values("game"))
        charts = {each.pk: Strategy.from_json(each.figures) for each in stored}
        rows = known.filter(game__in=charts).values_list(
            "player", "game", "shape", "total", "against", "streak"
        )
        elsewhere = defaultdict(list)
        for player_id, game_id, shape, total, against, streak in rows:
            if game.strategy.agrees_with(charts[game_id], spot := Spot(shape, total, against)):
                elsewhere[player_id].append((spot, streak))
        own = theirs.filter(game=game)._memories_by_player()
        return {each: with_known_elsewhere(own[each], elsewhere[each]) for each in player_ids}

    def score(self) -> tuple[int, int]:
        """The right answers in practice, and all of them."""
        sums = self.aggregate(
            right=Sum("practised_right", default=0), asked=Sum("practised", default=0)
        )
        return sums["right"], sums["asked"]


class Progress(models.Model):
    """How well a player knows one cell of a game's chart, from practice and from unaided play."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="progress", db_index=False)
    game = models.ForeignKey(HouseRules, models.CASCADE, related_name="+")
    shape = models.CharField(max_length=9)
    total = models.PositiveSmallIntegerField()
    against = models.PositiveSmallIntegerField()
    streak = models.PositiveIntegerField(default=0)  # Right answers since the last wrong one.
    mistake_cost = models.FloatField(default=0)  # Of that wrong one, per unit bet.
    answered_at = models.DateTimeField()
    practised = models.PositiveIntegerField(default=0)
    practised_right = models.PositiveIntegerField(default=0)

    objects = ProgressQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "game", "shape", "total", "against"], name="one_progress_a_cell"
            )
        ]

    def __str__(self) -> str:
        return f"{self.shape} {self.total} against {self.against}"

    @property
    def spot(self) -> Spot:
        return Spot(self.shape, self.total, self.against)
