"""The books. Every transfer runs between a player's account and the bank, which has no row."""

from django.db import models
from django.db.models import Case, F, Q, Sum, When
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

BANK_OPENING_BALANCE = 10_000_000_00
STARTING_BALANCE = 100_00
TOP_UP_BELOW = 5_00


class AccountQuerySet(models.QuerySet["Account"]):
    def in_euros(self) -> "AccountQuerySet":
        return self.filter(player__isnull=False)


class Account(models.Model):
    """A player's euros or, with no player, the chips of an `Entry` in a match."""

    player = models.OneToOneField("Player", models.PROTECT, null=True, verbose_name=_("player"))
    revision = models.PositiveBigIntegerField(default=0, editable=False)  # See core.locking.
    balance = models.BigIntegerField(_("balance"), default=0)
    closed = models.BooleanField(_("closed"), default=False)
    # Running totals of the finished rounds, so that no page has to add up a long history.
    rounds = models.PositiveIntegerField(_("rounds"), default=0)
    won = models.PositiveIntegerField(_("won"), default=0)
    lost = models.PositiveIntegerField(_("lost"), default=0)
    staked = models.BigIntegerField(_("staked"), default=0)
    net = models.BigIntegerField(_("net winnings"), default=0)

    objects = AccountQuerySet.as_manager()

    class Meta:
        verbose_name = _("account")
        verbose_name_plural = _("accounts")
        constraints = [models.CheckConstraint(condition=Q(balance__gte=0), name="no_overdraft")]

    def __str__(self) -> str:
        return str(self.player or self.entry)


class TransferKind(models.TextChoices):
    WELCOME = "welcome", _("Starting balance")
    TOP_UP = "top-up", _("New game")
    PAYOUT = "payout", _("Payout")
    REFUND = "refund", _("Stake returned")
    CREDIT = "credit", _("Credit")
    BET = "bet", _("Bet")
    DOUBLE = "double", _("Double")
    SPLIT = "split", _("Split")
    INSURANCE = "insure", _("Insurance")
    DEBIT = "debit", _("Debit")
    CLOSING = "closing", _("Account closed")


STAKES = (TransferKind.BET, TransferKind.DOUBLE, TransferKind.SPLIT, TransferKind.INSURANCE)
TO_BANK = (*STAKES, TransferKind.DEBIT, TransferKind.CLOSING)
SIGNED_AMOUNT = Case(
    When(kind__in=TO_BANK, then=-F("amount")),
    default=F("amount"),
    output_field=models.BigIntegerField(),
)


class TransferQuerySet(models.QuerySet["Transfer"]):
    def in_euros(self) -> "TransferQuerySet":
        return self.exclude(account__in=Account.objects.filter(player=None))

    def net_to_players(self) -> int:
        return int(self.aggregate(net=Sum(SIGNED_AMOUNT, default=0))["net"])

    def bank_balance(self) -> int:
        return BANK_OPENING_BALANCE - self.in_euros().net_to_players()


class Transfer(models.Model):
    """A positive amount, whose kind says which way it went. A correction is a new transfer."""

    Kind = TransferKind

    account = models.ForeignKey(
        Account, models.PROTECT, related_name="transfers", db_index=False, verbose_name=_("account")
    )
    kind = models.CharField(_("kind"), max_length=10, choices=TransferKind)
    amount = models.BigIntegerField(_("amount"))
    balance_after = models.BigIntegerField(_("balance"))
    created_at = models.DateTimeField(_("time"), default=timezone.now)
    bet = models.ForeignKey(
        "Bet", models.PROTECT, null=True, related_name="transfers", verbose_name=_("bet")
    )
    author = models.ForeignKey(
        "Player",
        models.PROTECT,
        null=True,
        related_name="+",
        db_index=False,
        verbose_name=_("author"),
    )
    reason = models.CharField(_("reason"), max_length=200, blank=True)
    key = models.UUIDField(null=True, editable=False)

    objects = TransferQuerySet.as_manager()

    class Meta:
        verbose_name = _("transfer")
        verbose_name_plural = _("transfers")
        indexes = [models.Index(fields=["account", "id"], name="statement")]
        constraints = [
            models.CheckConstraint(condition=Q(amount__gt=0), name="positive_transfer"),
            models.UniqueConstraint(
                fields=["bet"], condition=Q(kind__in=["payout", "refund"]), name="one_payout"
            ),
            models.UniqueConstraint(
                fields=["key"], condition=Q(key__isnull=False), name="one_time_key"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}"

    @property
    def signed_amount(self) -> int:
        """As the player sees it."""
        return -self.amount if self.kind in TO_BANK else self.amount
