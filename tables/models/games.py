from dataclasses import asdict
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from tables.coach import expected_return
from tables.coach.strategy import Strategy
from tables.engine import PRESETS, Rules
from tables.engine.rules import CHOICES

from .accounts import TOP_UP_BELOW
from .game_names import name_from_rules
from .strategies import strategy_for

RULE_FIELDS = tuple(CHOICES)
PRESET_NAMES = {
    "17-und-4": "17+4",
    "classic": gettext_noop("Classic blackjack"),
    "casino": gettext_noop("Casino blackjack"),
    "shoe": gettext_noop("Six-deck shoe"),
    "european": gettext_noop("European blackjack"),
    "skat": gettext_noop("17+4 with Skat cards"),
}


def _numbers(field: str) -> list[tuple[int, str]]:
    return [(number, str(number)) for number in CHOICES[field]]


@lru_cache(maxsize=256)
def _rules(*values: Any) -> Rules:
    return Rules.from_json(dict(zip(RULE_FIELDS, values, strict=True)))


def columns_for(rules: Rules) -> dict[str, Any]:
    return asdict(rules) | {"blackjack_pays": str(rules.blackjack_pays)}


class HouseRulesQuerySet(models.QuerySet["HouseRules"]):
    def offered(self) -> "HouseRulesQuerySet":
        """To everyone, in the lobby and in menus."""
        return self.filter(retired=False, unlisted=False)

    def known_to(self, player_id: int | None) -> "HouseRulesQuerySet":
        """The listed games, and the unlisted ones at which this player has had a seat."""
        if player_id is None:
            return self.filter(unlisted=False)
        seated = self.model.objects.filter(table__seats__player=player_id).values("pk")
        return self.filter(Q(unlisted=False) | Q(pk__in=seated))

    def offered_to(self, player_id: int | None) -> "HouseRulesQuerySet":
        return self.known_to(player_id).filter(retired=False).order_by("unlisted", "pk")

    def for_rules(self, rules: Rules) -> "HouseRules | None":
        """The game that takes bets under these rules. A listed one comes first."""
        return self.filter(retired=False, **columns_for(rules)).order_by("unlisted", "pk").first()


class HouseRules(models.Model):
    """A named game. Rounds replay under these rules, so they are fixed once it is in use."""

    name = models.CharField(_("name"), max_length=40, unique=True)
    slug = models.SlugField(_("address"), max_length=40, unique=True)
    min_bet = models.PositiveIntegerField(_("minimum bet"), default=1_00)
    max_bet = models.PositiveIntegerField(_("maximum bet"), default=500_00)
    retired = models.BooleanField(
        _("retired"),
        default=False,
        help_text=_("A retired game takes no bets. Its open rounds can be finished."),
    )
    in_use = models.BooleanField(_("rules fixed"), default=False, editable=False)
    # A game that a player has made is unlisted: only its link leads to it.
    unlisted = models.BooleanField(_("unlisted"), default=False, editable=False)
    maker = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        editable=False,
        related_name="games_made",
    )
    made_at = models.DateTimeField(null=True, editable=False)

    variant = models.CharField(
        _("variant"),
        max_length=10,
        choices=[("blackjack", _("Blackjack")), ("17-und-4", "17+4")],
        default="blackjack",
    )
    decks = models.PositiveSmallIntegerField(_("decks"), choices=_numbers("decks"), default=1)
    dealer_stands_on = models.PositiveSmallIntegerField(
        _("dealer stands on"), choices=_numbers("dealer_stands_on"), default=17
    )
    dealer_hits_soft_17 = models.BooleanField(_("dealer hits soft 17"), default=False)
    dealer_wins_ties = models.BooleanField(_("dealer wins ties"), default=False)
    blackjack_pays = models.CharField(
        _("blackjack pays"),
        max_length=3,
        choices=[(str(p), f"{p.numerator}:{p.denominator}") for p in CHOICES["blackjack_pays"]],
        default="3/2",
    )
    double = models.CharField(
        _("double"),
        max_length=5,
        choices=[
            ("none", _("never")),
            ("any", _("on any two cards")),
            ("9-11", _("on hard 9 to 11")),
            ("10-11", _("on hard 10 and 11")),
        ],
        default="none",
    )
    double_after_split = models.BooleanField(_("double after split"), default=False)
    max_hands = models.PositiveSmallIntegerField(
        _("split"),
        choices=[
            (1, _("never")),
            (2, _("to two hands")),
            (3, _("to three hands")),
            (4, _("to four hands")),
        ],
        default=1,
    )
    surrender = models.BooleanField(_("late surrender"), default=False)
    insurance = models.BooleanField(_("insurance"), default=False)
    resplit_aces = models.BooleanField(_("resplit aces"), default=False)
    no_hole_card = models.BooleanField(_("no hole card"), default=False)
    pack = models.CharField(
        _("pack"),
        max_length=4,
        choices=[("full", _("52 cards")), ("skat", _("Skat, 32 cards"))],
        default="full",
        blank=True,  # So that a form which does not send it gets the default.
    )
    penetration = models.PositiveSmallIntegerField(
        _("shoe"),
        choices=[
            (percent, f"{percent} %" if percent else _("shuffled for every round"))
            for percent in CHOICES["penetration"]
        ],
        default=0,
        blank=True,
        help_text=_("How much of the shoe is dealt before it is shuffled."),
    )

    objects = HouseRulesQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name = _("game")
        verbose_name_plural = _("games")
        constraints = [
            models.CheckConstraint(
                condition=Q(min_bet__gt=0, min_bet__lte=TOP_UP_BELOW, max_bet__gte=F("min_bet")),
                name="bet_limits",
            ),
            models.UniqueConstraint(
                fields=RULE_FIELDS,
                condition=Q(unlisted=True, retired=False),
                name="one_unlisted_game_for_equal_rules",
            ),
        ]

    def __str__(self) -> str:
        """A preset's name is translated; a name that an admin chose stays as typed."""
        if self.made_at and self.name == self.slug:
            return name_from_rules(self.rules)
        preset = self.slug.removesuffix("-2") in PRESETS and self.name in PRESET_NAMES.values()
        return gettext(self.name) if preset else self.name

    @property
    def rules(self) -> Rules:
        return _rules(*[getattr(self, field) for field in RULE_FIELDS])

    @property
    def strategy(self) -> Strategy:
        """The chart, indices and edges. Quick once `strategies.prepare` has run."""
        return strategy_for(self.rules)

    @property
    def expected_return(self) -> float:
        """An unlisted game's is read from the database: a page cannot analyse them all."""
        return self.strategy.expected_return if self.unlisted else expected_return(self.rules)
