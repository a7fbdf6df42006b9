import gc
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db import models
from django.db.models import Avg, Count, F, Q, Sum
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .accounts import Account
from .games import HouseRules
from .matches import Match
from .players import Computer, Player
from .rounds import Round

CLIENT_SEED_LENGTH = 64
# A round that the player decided alone, or got wrong alone. So following a hint adds no
# faultless round, and asking for one takes no mistake back.
OWN_WORK = Q(unaided__gt=0, hinted=0) | Q(unaided__gt=F("unaided_right"))


class BetResult(models.TextChoices):
    WON = "won", _("Won")
    LOST = "lost", _("Lost")
    PUSH = "push", _("Push")
    VOID = "void", _("Void")

    @classmethod
    def of(cls, net: int) -> "BetResult":
        return cls.WON if net > 0 else cls.LOST if net < 0 else cls.PUSH


class BetQuerySet(models.QuerySet["Bet"]):
    def in_play(self) -> "BetQuerySet":
        return self.filter(result="")

    def finished(self) -> "BetQuerySet":
        """The players' histories, which are in euros: a bet in a match gets no number."""
        return self.filter(number__isnull=False)

    def played_out(self) -> "BetQuerySet":
        """Finished, in euros or in chips."""
        return self.exclude(result__in=["", BetResult.VOID])

    def to_share(self) -> "BetQuerySet":
        """A round of a match gets a link only once the match has ended."""
        return self.played_out().filter(Q(match=None) | Q(match__ended_at__isnull=False))

    def in_shoe(self, shoe: UUID | None) -> "BetQuerySet":
        """The finished bets, but a match's only after its end. The index of shoes finds them."""
        return self.to_share().filter(round__in=Round.objects.filter(shoe=shoe))

    def with_details(self) -> "BetQuerySet":
        return self.select_related("round").prefetch_related("game", "transfers")

    def for_records(self) -> "BetQuerySet":
        return self.with_details().prefetch_related("round__bets", "round__table__match")

    def in_batches(self, size: int) -> Iterator[list["Bet"]]:
        """One player's finished bets, oldest first. No cursor stays open for a slow reader."""
        last = 0
        while batch := list(self.filter(number__gt=last).order_by("number")[:size]):
            yield batch
            if len(batch) < size:
                return
            last = batch[-1].number or 0
            gc.collect()  # Prefetched rows point at each other, so old batches would pile up.

    def sample(self, first: int, last: int, steps: int) -> "BetQuerySet":
        """Evenly spread numbers, both ends included: the cost does not grow with the span."""
        numbers = {first + (last - first) * step // steps for step in range(steps + 1)}
        return self.filter(number__in=numbers).order_by("number")

    def in_stretches(self, length: int) -> "models.QuerySet[Bet, dict[str, Any]]":
        """One player's finished bets, added up for each run of so many rounds."""
        return (
            self.finished()
            .values(stretch=F("number") / length)
            .annotate(
                rounds=Count("pk"),
                bets=Sum("amount"),
                winnings=Sum(F("payout") - F("staked")),
                cost=Sum("mistake_cost"),
                unaided_moves=Sum("unaided"),
                unaided_best=Sum("unaided_right"),
                hinted_moves=Sum("hinted"),
                hinted_best=Sum("hinted_right"),
            )
            .order_by("stretch")
        )

    def standings(self) -> "models.QuerySet[Bet, tuple[int, int, int]]":
        """Player, net winnings and finished rounds. A stake in play counts as lost so far."""
        return (
            self.exclude(result=BetResult.VOID)
            .values_list("player")
            .annotate(winnings=Sum(F("payout") - F("staked")), rounds=Count("number"))
            .order_by("-winnings", "player")
        )

    def skills(
        self, counted: Q | None = None
    ) -> "models.QuerySet[Bet, tuple[int, float, int, int]]":
        """Player, skill, unaided moves and hinted moves, best first.

        Skill is the mean, over rounds, of what the mistakes cost per unit of the first bet: 0 is
        perfect. `counted` narrows the rounds behind the skill and the unaided moves.
        """
        return (
            self.played_out()
            .values_list("player")
            .annotate(
                skill=Avg(F("mistake_cost") / F("amount"), filter=counted, default=0.0),
                unaided_moves=Sum("unaided", filter=counted, default=0),
                hinted_moves=Sum("hinted"),
            )
            .order_by("skill", "player")
        )

    def rounds_by_game(self) -> dict[int, int]:
        return dict(self.finished().values_list("game").annotate(Count("pk")))

    def with_link(self) -> "BetQuerySet":
        return self.filter(share_token__gt="")

    def totals(self) -> dict[str, int]:
        """What `Account` keeps as running totals, for just these bets."""
        totals = self.finished().aggregate(
            rounds=Count("pk"),
            won=Count("pk", filter=Q(result=BetResult.WON)),
            lost=Count("pk", filter=Q(result=BetResult.LOST)),
            net=Sum(F("payout") - F("staked"), default=0),
            staked=Sum("staked", default=0),
        )
        return {name: int(total) for name, total in totals.items()}


class Bet(models.Model):
    """One seat's part in a round. Its outcome is stored for queries; the replay is the truth."""

    Result = BetResult

    round = models.ForeignKey(
        Round, models.PROTECT, related_name="bets", db_index=False, verbose_name=_("round")
    )
    player = models.ForeignKey(
        Player, models.PROTECT, related_name="bets", db_index=False, verbose_name=_("player")
    )
    # The player's bot, if they are a computer.
    computer = models.CharField(
        max_length=8, choices=Computer, db_default="", default="", editable=False
    )
    # It pays the stakes and gets the payout. Only a computer outside a match has none.
    account = models.ForeignKey(
        Account,
        models.PROTECT,
        null=True,
        related_name="bets",
        db_index=False,
        verbose_name=_("account"),
    )
    game = models.ForeignKey(HouseRules, models.PROTECT, db_index=False, verbose_name=_("game"))
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="bets", db_index=False)
    position = models.PositiveSmallIntegerField(default=0)
    client_seed = models.CharField(_("client seed"), max_length=CLIENT_SEED_LENGTH, blank=True)
    placed_at = models.DateTimeField(_("time"), default=timezone.now)
    amount = models.PositiveIntegerField(_("bet"))
    staked = models.PositiveIntegerField(_("staked"))  # With doubles, splits and insurance.
    abandoned = models.BooleanField(default=False)  # Its hands stand as their turn comes.

    result = models.CharField(_("result"), max_length=4, choices=BetResult, blank=True)
    payout = models.PositiveIntegerField(_("payout"), default=0)  # The stakes that return, too.
    cards = models.TextField(_("cards"), blank=True)  # "8S 3H TD, 8H KS" is two hands.
    number = models.PositiveIntegerField(null=True)  # The player's nth finished round in euros.
    balance_after = models.BigIntegerField(_("balance"), null=True)

    # The coach's counts of decisions, and what the wrong ones cost on average, in cents.
    unaided = models.PositiveSmallIntegerField(default=0)
    unaided_right = models.PositiveSmallIntegerField(default=0)
    hinted = models.PositiveSmallIntegerField(default=0)
    hinted_right = models.PositiveSmallIntegerField(default=0)
    mistake_cost = models.FloatField(default=0)

    share_token = models.CharField(max_length=32, blank=True, editable=False)

    objects = BetQuerySet.as_manager()

    class Meta:
        verbose_name = _("bet")
        verbose_name_plural = _("bets")
        indexes = [
            models.Index(fields=["player"], condition=Q(result=""), name="stakes_in_play"),
            models.Index(fields=["game", "placed_at"], name="leaderboard"),
            models.Index(
                fields=["match", "player"], condition=Q(match__isnull=False), name="chips"
            ),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(account__isnull=False) | (Q(match=None) & ~Q(computer="")),
                name="people_bet_from_accounts",
            ),
            models.UniqueConstraint(fields=["round", "player"], name="one_bet_each"),
            models.UniqueConstraint(fields=["player", "number"], name="history"),
            models.UniqueConstraint(
                fields=["share_token"], condition=Q(share_token__gt=""), name="share_links"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player}, {self.game}"

    @property
    def net(self) -> int:
        return self.payout - self.staked

    @property
    def surrendered(self) -> bool:
        """No other outcome pays back half of the first bet."""
        return self.result == BetResult.LOST and 2 * self.payout == self.amount

    @property
    def hands(self) -> list[list[str]]:
        return [hand.split() for hand in self.cards.split(",")]
