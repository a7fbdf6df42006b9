from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from fractions import Fraction
from math import ceil
from types import MappingProxyType
from typing import Any

from .cards import NEW_PACKS, PACKS, Card
from .hand import Hand

BET_STEP = 50  # cents; at this step no payout is ever rounded
MAX_SEATS = 7

CHOICES: Mapping[str, tuple[Any, ...]] = {
    "variant": ("17-und-4", "blackjack"),
    "decks": tuple(range(1, 9)),
    "dealer_stands_on": (15, 16, 17),
    "dealer_hits_soft_17": (False, True),
    "dealer_wins_ties": (False, True),
    "blackjack_pays": (Fraction(3, 2), Fraction(6, 5), Fraction(1), Fraction(2)),
    "double": ("none", "any", "9-11", "10-11"),
    "double_after_split": (False, True),
    "max_hands": (1, 2, 3, 4),
    "surrender": (False, True),
    "insurance": (False, True),
    "resplit_aces": (False, True),
    "no_hole_card": (False, True),
    "pack": tuple(PACKS),
    "penetration": (0, *range(50, 90, 5)),
}
# Every record has the other fields. It has these only where they differ from their default.
LATER_FIELDS = ("resplit_aces", "no_hole_card", "pack", "penetration")
FIXED_IN_17_UND_4: dict[str, Any] = {
    "dealer_hits_soft_17": False,
    "blackjack_pays": 1,
    "double": "none",
    "double_after_split": False,
    "max_hands": 1,
    "surrender": False,
    "insurance": False,
    "resplit_aces": False,
    "no_hole_card": False,
}


class InvalidRules(ValueError):
    """`problems` maps each field at fault to what is wrong with it."""

    def __init__(self, problems: dict[str, str]) -> None:
        super().__init__("; ".join(f"{field} {why}" for field, why in problems.items()))
        self.problems = problems


@dataclass(frozen=True)
class Rules:
    variant: str = "blackjack"
    decks: int = 1
    dealer_stands_on: int = 17
    dealer_hits_soft_17: bool = False
    dealer_wins_ties: bool = False
    blackjack_pays: Fraction = Fraction(3, 2)
    double: str = "none"
    double_after_split: bool = False
    max_hands: int = 1
    surrender: bool = False
    insurance: bool = False
    resplit_aces: bool = False
    no_hole_card: bool = False
    pack: str = "full"
    penetration: int = 0  # The percentage dealt before a shuffle. 0 shuffles for every round.

    def __post_init__(self) -> None:
        problems = {}
        for field, choices in CHOICES.items():
            value = getattr(self, field)
            if value in choices:
                # Equal is not the same: a payout of 1.5 must not bring floats into the money.
                object.__setattr__(self, field, choices[choices.index(value)])
            else:
                problems[field] = f"must be one of {', '.join(map(str, choices))}, not {value!r}"
        if problems := problems or dict(self._conflicts()):
            raise InvalidRules(problems)

    def _conflicts(self) -> Iterator[tuple[str, str]]:
        if not self.is_blackjack:
            for field, value in FIXED_IN_17_UND_4.items():
                if getattr(self, field) != value:
                    yield field, f"must be {value} in 17+4"
            return
        if self.dealer_hits_soft_17 and self.dealer_stands_on != 17:
            yield "dealer_hits_soft_17", "needs dealer_stands_on to be 17"
        if self.double_after_split and (self.double == "none" or self.max_hands == 1):
            yield "double_after_split", "needs both a double and a split (max_hands above 1)"
        if self.resplit_aces and self.max_hands < 3:
            yield "resplit_aces", "needs max_hands to be 3 or 4"
        if self.pack != "full":
            yield "pack", "must be full in blackjack"

    @classmethod
    def from_json(cls, values: Mapping[str, Any]) -> "Rules":
        """A field that is missing has its default, so a new rule leaves old records as they are."""
        known = {field: values[field] for field in CHOICES if field in values}
        payouts = {str(pays): pays for pays in CHOICES["blackjack_pays"]}
        if known.get("blackjack_pays") in payouts:
            known["blackjack_pays"] = payouts[known["blackjack_pays"]]
        return cls(**known)

    def to_json(self) -> dict[str, Any]:
        values = asdict(self) | {"blackjack_pays": str(self.blackjack_pays)}
        for field in LATER_FIELDS:
            if values[field] == getattr(Rules, field):
                del values[field]
        return values

    @property
    def shuffle_version(self) -> int:
        """2 if a program that knows only version 1 would replay a round of these rules wrongly."""
        later = any(getattr(self, field) != getattr(Rules, field) for field in LATER_FIELDS)
        return 2 if later or self.max_hands == 3 else 1

    @property
    def is_blackjack(self) -> bool:
        """Which of the two games this is. How they differ is in the properties that follow."""
        return self.variant == "blackjack"

    @property
    def first_cards(self) -> int:
        """How many cards a seat is dealt before its first move."""
        return 2 if self.is_blackjack else 1

    @property
    def has_hole_card(self) -> bool:
        """The dealer is dealt a second card, face down, and peeks for a blackjack."""
        return self.is_blackjack and not self.no_hole_card

    @property
    def has_soft_aces(self) -> bool:
        """An ace counts 1 where 11 would bust the hand."""
        return self.is_blackjack

    @property
    def has_naturals(self) -> bool:
        """A 21 in the first two cards is a blackjack, and beats any other 21."""
        return self.is_blackjack

    @property
    def has_shoe(self) -> bool:
        """The cards of one round are missing from the next."""
        return self.penetration > 0

    @property
    def shoe_size(self) -> int:
        return len(NEW_PACKS[self.pack]) * self.decks

    @property
    def cut_card(self) -> int:
        """A round that ends with at least this many cards dealt is the last of its shoe."""
        return ceil(Fraction(self.shoe_size * self.penetration, 100))

    def hand(self, cards: Iterable[Card] = (), *, stake: int = 0) -> Hand:
        """These cards, counted by these rules."""
        return Hand(cards, stake=stake, hard_aces=not self.has_soft_aces, pack=self.pack)

    def points(self, card: Card) -> int:
        """With 11 for an ace."""
        return PACKS[self.pack][card.rank]

    @property
    def max_seats(self) -> int:
        """Of a pack's points, a hand can use 30 and the dealer 26."""
        points = 216 if self.pack == "skat" else 340
        return min(MAX_SEATS, (points * self.decks - 26) // (30 * self.max_hands))

    def dealer_draws(self, total: int, soft: bool) -> bool:
        return total < self.dealer_stands_on or (self.dealer_hits_soft_17 and soft and total == 17)

    def may_surrender(self, upcard_points: int) -> bool:
        """With no hole card, not against an ace."""
        return self.surrender and not (self.no_hole_card and upcard_points == 11)

    def may_double(self, total: int, soft: bool) -> bool:
        """Whether two cards with this total may be doubled."""
        if self.double in ("none", "any"):
            return self.double == "any"
        return not soft and (9 if self.double == "9-11" else 10) <= total <= 11


PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "17-und-4": Rules(
            variant="17-und-4",
            dealer_stands_on=16,
            dealer_wins_ties=True,
            blackjack_pays=Fraction(1),
        ),
        "classic": Rules(),
        "casino": Rules(
            decks=6,
            double="any",
            double_after_split=True,
            max_hands=4,
            surrender=True,
            insurance=True,
        ),
        "shoe": Rules(
            decks=6,
            dealer_hits_soft_17=True,
            double="any",
            double_after_split=True,
            max_hands=4,
            surrender=True,
            insurance=True,
            resplit_aces=True,
            penetration=75,
        ),
        "european": Rules(
            decks=6,
            double="9-11",
            double_after_split=True,
            max_hands=2,
            insurance=True,
            no_hole_card=True,
        ),
        "skat": Rules(variant="17-und-4", blackjack_pays=Fraction(1), pack="skat"),
    }
)
# These mean the same rules on every site. The others may be taken by an operator's own game.
FIXED_ADDRESSES = ("17-und-4", "classic", "casino")
