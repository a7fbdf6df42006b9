"""The four built-in bots.

They use no randomness, so the house, which knows the deck, cannot steer cards through them.
"""

import math
from dataclasses import dataclass

from tables.coach.counting import has_count, true_count
from tables.coach.review import Situation
from tables.coach.strategy import Strategy
from tables.engine import Move
from tables.engine.rules import BET_STEP

from .view import View

MOST_UNITS = 8  # The counter's highest bet.


@dataclass(frozen=True)
class ChartBot:
    """Follows the game's chart, and always bets one unit."""

    strategy: Strategy
    unit: int = 0  # In cents. Less than the table's minimum means that minimum.

    def bet(self, view: View) -> int:
        wanted = max(self.unit, view.min_bet) * self.units(view)
        most = min(wanted, view.max_bet, view.balance)
        return max(view.min_bet, most - most % BET_STEP)

    def units(self, view: View) -> int:
        return 1

    def move(self, view: View) -> Move:
        return self.situation(view).chart_move

    def situation(self, view: View) -> Situation:
        assert view.upcard
        options = frozenset(view.moves)
        return Situation(
            view.rules, view.cards, view.upcard, options, seen=view.seen, strategy=self.strategy
        )


class CounterBot(ChartBot):
    """Also follows the indices, and bets a unit for each point of the true count."""

    def units(self, view: View) -> int:
        if not has_count(view.rules):
            return 1
        return min(max(math.floor(true_count(view.rules, view.seen)), 1), MOST_UNITS)

    def move(self, view: View) -> Move:
        return self.situation(view).index_move or super().move(view)


class CautiousBot(ChartBot):
    """Takes a card only if none can bust it."""

    def move(self, view: View) -> Move:
        safe = view.total <= (11 if view.rules.is_blackjack else 10)  # In 17+4 an ace is 11.
        return _hit_if(safe or (view.soft and view.total < 18), view)


class DealerBot(ChartBot):
    """Draws when the dealer would."""

    def move(self, view: View) -> Move:
        return _hit_if(view.rules.dealer_draws(view.total, view.soft), view)


def _hit_if(wanted: bool, view: View) -> Move:
    if Move.DECLINE in view.moves:
        return Move.DECLINE
    return Move.HIT if wanted and Move.HIT in view.moves else Move.STAND


BUILT_IN = {"chart": ChartBot, "counter": CounterBot, "cautious": CautiousBot, "dealer": DealerBot}
