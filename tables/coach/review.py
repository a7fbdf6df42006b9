"""Judging decisions: what the best move was, and what the chosen one cost."""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from tables.engine import Card, Game, Move, Rules
from tables.engine.shoe import cards_shown

from .chart import Row
from .counting import has_count, true_count
from .spots import Spot
from .strategy import Strategy, basic_strategy, rows_of
from .values import insurance_value, move_values

_TIE = 1e-12


class Mark(StrEnum):
    """What a round notes about a step, since the moves alone do not tell."""

    HINTED = "hinted"
    SHORT = "short"  # The balance did not cover a further stake.
    AUTOMATIC = "automatic"  # The table moved for the player.
    MATCH_ENDED = "match_ended"  # For a match's end or a removal, not for a missed turn.


class Situation(NamedTuple):
    rules: Rules
    cards: Sequence[Card]
    upcard: Card
    options: frozenset[Move]
    short: bool = False
    seen: Sequence[Card] = ()  # In a shoe, the other cards that are known to be out.
    strategy: Strategy | None = None  # The game's. Without it there is a chart, but no index.

    def values(self) -> dict[Move, float]:
        """Each legal move, best first. A split hand is judged as the same cards unsplit."""
        if Move.INSURE in self.options:
            insuring = insurance_value(self.rules, self.cards, self.seen)
            values = {Move.DECLINE: 0.0, Move.INSURE: insuring}
        else:
            values = move_values(self.rules, self.cards, self.upcard, self.seen)
        ranked = sorted(values, key=values.__getitem__, reverse=True)
        return {move: values[move] for move in ranked if move in self.options}

    def affordable(self, move: Move) -> bool:
        return not (self.short and move.needs_stake)

    def judge(self, move: Move) -> tuple[Move, float]:
        """`move` and 0 if it is no mistake; else the best move, and the cost per unit bet.

        This is the site's one meaning of a mistake. The chart and the indices need no analysis.
        """
        if move is self.chart_move or move is self.index_move:
            return move, 0.0
        cost = self.gap(move)
        if not cost or (self.seen and not self._replace(seen=()).gap(move)):
            return move, 0.0
        return self.best, cost

    def gap(self, move: Move) -> float:
        """How much less `move` is worth than the best one, mistake or not."""
        values = self.values()
        gap = max(values[each] for each in self._allowed) - values[move]
        return gap if gap > _TIE else 0.0

    @property
    def best(self) -> Move:
        """Of those that the player can pay for, given the cards seen."""
        return next(filter(self.affordable, self.values()))

    @property
    def chart_move(self) -> Move:
        strategy = self.strategy or basic_strategy(self.rules)
        return strategy.chart_move(self._rows, self.against, self._allowed)

    @property
    def index_move(self) -> Move | None:
        """What the game's indices say at this true count, if it has any."""
        if not (self.strategy and has_count(self.rules)):
            return None
        return self.strategy.index_move(self._rows, self.against, self._allowed, self.true_count)

    @property
    def true_count(self) -> float:
        """With the hand and the upcard, to the one decimal that a player is shown."""
        return round(true_count(self.rules, [*self.seen, *self.cards, self.upcard]), 1)

    @property
    def against(self) -> int:
        """The upcard's points."""
        return self.rules.points(self.upcard)

    @property
    def shape(self) -> Row:
        """The hand as a chart would list it, such as ("soft", 18)."""
        if Move.INSURE in self.options:
            return "insurance", 0
        return ("pair", self.cards[0].value) if Move.SPLIT in self.options else self._total

    @property
    def spot(self) -> Spot:
        return Spot(*self.shape, self.against)

    @property
    def _total(self) -> Row:
        hand = self.rules.hand(self.cards)
        return "soft" if hand.soft else "hard", hand.value

    @property
    def _rows(self) -> list[Row]:
        return rows_of(self.rules.hand(self.cards), self.options)

    @property
    def _allowed(self) -> list[Move]:
        return [move for move in self.options if self.affordable(move)]


class Decision(NamedTuple):
    situation: Situation
    move: Move
    best: Move  # `move` itself, unless that was a mistake.
    cost: float
    hinted: bool

    @property
    def shows_knowledge(self) -> bool:
        """Of its cell in the chart. Hitting 11 where no double is open says nothing about that."""
        situation = self.situation
        strategy = situation.strategy or basic_strategy(situation.rules)
        if self.hinted or len(situation.cards) == 1 or situation.spot not in strategy.spots:
            return False
        return bool(self.cost) or situation.chart_move is strategy.cell(situation.spot).best

    @property
    def count_mattered(self) -> bool:
        """In a shoe, the best move for the cards seen was not the chart's. This needs the odds."""
        situation = self.situation
        return bool(situation.seen and situation.gap(situation.chart_move))


def others_seen(
    game: Game, hand: Sequence[Card], earlier: Sequence[Card], before_step: int | None = None
) -> Sequence[Card]:
    """A `Situation`'s `seen`: the earlier rounds' cards, and the rest of those face up."""
    rules = game.rules
    if not rules.has_shoe:
        return ()
    shown = cards_shown(game, before_step)
    discards_are_back = len(earlier) + len(shown) + rules.has_hole_card >= rules.shoe_size
    for card in (*hand, game.dealer.hand.cards[0]):
        shown.remove(card)
    return shown if discards_are_back else [*earlier, *shown]


def review(
    game: Game,
    seat: int,
    marks: Mapping[str, Collection[str]],
    seen: Sequence[Card] = (),
    strategy: Strategy | None = None,
) -> list[Decision]:
    """One seat's own decisions so far.

    `marks` is by the number of the move in the round, and `seen` is from the shoe's earlier rounds.
    """
    decisions = []
    upcard = game.dealer.hand.cards[0]
    for step, played in enumerate(game.played):
        noted = marks.get(str(step), ())
        if played.seat == seat and Mark.AUTOMATIC not in noted:
            situation = Situation(
                game.rules,
                played.cards,
                upcard,
                played.options,
                short=Mark.SHORT in noted,
                seen=others_seen(game, played.cards, seen, step),
                strategy=strategy,
            )
            best, cost = situation.judge(played.move)
            decisions.append(Decision(situation, played.move, best, cost, Mark.HINTED in noted))
    return decisions
