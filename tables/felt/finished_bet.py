"""A finished bet, as a row of the history or of its CSV."""

from collections import Counter
from dataclasses import dataclass

from tables.engine import Card, Hand
from tables.engine.hand import Outcome
from tables.models import Bet
from tables.models.accounts import TransferKind

from . import wording

FURTHER_STAKES = (TransferKind.DOUBLE, TransferKind.SPLIT, TransferKind.INSURANCE)


@dataclass
class FinishedBet:
    bet: Bet

    @property
    def hands(self) -> list[Hand]:
        return [self._hand(codes) for codes in self.bet.hands]

    @property
    def result(self) -> str:
        if self.bet.surrendered:
            return wording.outcome_label(Outcome.SURRENDERED)
        return str(self.bet.get_result_display())

    @property
    def dealer(self) -> Hand:
        return self._hand(self.bet.round.dealer_cards.split())

    @property
    def further_stakes(self) -> list[tuple[TransferKind, int]]:
        """What followed the first bet, summed by kind."""
        sums: Counter[str] = Counter()
        for transfer in self.bet.transfers.all():
            sums[transfer.kind] += transfer.amount
        return [(kind, sums[kind]) for kind in FURTHER_STAKES]

    def _hand(self, codes: list[str]) -> Hand:
        return self.bet.game.rules.hand(map(Card.from_code, codes))
