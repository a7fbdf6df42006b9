from collections.abc import Iterable
from enum import StrEnum

from .cards import PACKS, Card


class Outcome(StrEnum):
    """Why a hand won, lost or pushed."""

    BLACKJACK = "blackjack"
    HIGHER = "higher"
    DEALER_BUST = "dealer-bust"
    PUSH = "push"
    TIE_LOST = "tie-lost"
    LOWER = "lower"
    BUST = "bust"
    DEALER_BLACKJACK = "dealer-blackjack"
    SURRENDERED = "surrendered"


class Hand:
    """`aces` counts the aces that are still worth 11. In 17+4 (`hard_aces`) they stay so."""

    def __init__(
        self,
        cards: Iterable[Card] = (),
        *,
        stake: int = 0,
        hard_aces: bool = False,
        pack: str = "full",
    ) -> None:
        self.cards: list[Card] = []
        self.value = 0
        self.aces = 0
        self.stake = stake
        self.hard_aces = hard_aces
        self.pack = pack
        self.from_split = False
        self.stood = False
        self.surrendered = False
        self.outcome: Outcome | None = None
        self.net: int | None = None
        for card in cards:
            self.add_card(card)

    def add_card(self, card: Card) -> None:
        self.cards.append(card)
        self.value += PACKS[self.pack][card.rank]
        self.aces += card.rank == "A"
        self.adjust_for_ace()
        if self.pack == "skat" and self.aces == len(self.cards) == 2:  # Called "Feuer".
            self.value = 21

    def adjust_for_ace(self) -> None:
        while self.value > 21 and self.soft:
            self.value -= 10
            self.aces -= 1

    def halves(self) -> list["Hand"]:
        """The two hands that splitting this one gives."""
        halves = [Hand([card], stake=self.stake) for card in self.cards]
        for half in halves:
            half.from_split = True
        return halves

    @property
    def soft(self) -> bool:
        return self.aces > 0 and not self.hard_aces

    @property
    def bust(self) -> bool:
        return self.value > 21

    @property
    def blackjack(self) -> bool:
        return self.value == 21 and len(self.cards) == 2 and not (self.from_split or self.hard_aces)

    @property
    def pair(self) -> bool:
        return len(self.cards) == 2 and self.cards[0].value == self.cards[1].value

    @property
    def split_ace(self) -> bool:
        """It has had its one card."""
        return self.from_split and self.cards[0].rank == "A" and len(self.cards) == 2

    @property
    def done(self) -> bool:
        return self.stood or self.surrendered or self.value >= 21 or self.split_ace
