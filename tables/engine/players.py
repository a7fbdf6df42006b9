from collections.abc import Callable

from .cards import Card
from .hand import Hand
from .rules import Rules


class Player:
    """One seat's hands. These methods do as told: `Game.play` decides what is legal."""

    def __init__(self, rules: Rules, bet: int = 0) -> None:
        self.rules = rules
        self.bet = bet
        self.hands = [rules.hand(stake=bet)]
        self.active = 0
        self.insurance = 0
        self.insurance_net = 0
        self.net: int | None = None

    @property
    def hand(self) -> Hand:
        """The hand being played."""
        return self.hands[self.active]

    @property
    def staked(self) -> int:
        return self.insurance + sum(hand.stake for hand in self.hands)

    @property
    def payout(self) -> int:
        """All that comes back once the round has finished, the stakes included."""
        return 0 if self.net is None else self.staked + self.net

    def hit(self, card: Card) -> None:
        self.hand.add_card(card)

    def stand(self) -> None:
        self.hand.stood = True

    def _split(self) -> None:
        self.hands[self.active : self.active + 1] = self.hand.halves()


class Dealer(Player):
    def play(self, deal_card: Callable[[], Card]) -> None:
        while self.rules.dealer_draws(self.hand.value, self.hand.soft):
            self.hit(deal_card())
        self.stand()
