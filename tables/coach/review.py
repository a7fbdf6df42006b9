"""Judging decisions: what the best move was, and what the chosen one cost."""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from tables.engine import Card, Game, Move, Rules

from .values import insurance_value, move_values

_TIE = 1e-12


class Mark(StrEnum):
    """What a round notes about a step, since the moves alone do not tell."""

    HINTED = "hinted"
    SHORT = "short"  # The balance did not cover a further stake.
    AUTOMATIC = "automatic"  # The table moved for the player.


class Situation(NamedTuple):
    rules: Rules
    cards: Sequence[Card]
    upcard: Card
    options: frozenset[Move]
    short: bool = False

    def values(self) -> dict[Move, float]:
        """Each legal move, best first. A split hand is judged as the same cards unsplit."""
        if Move.INSURE in self.options:
            values = {Move.DECLINE: 0.0, Move.INSURE: insurance_value(self.rules, self.cards)}
        else:
            values = move_values(self.rules, self.cards, self.upcard)
        ranked = sorted(values, key=values.__getitem__, reverse=True)
        return {move: values[move] for move in ranked if move in self.options}

    def affordable(self, move: Move) -> bool:
        return not (self.short and move.cost(2))

    def judge(self, move: Move) -> tuple[Move, float]:
        """The best move that the player can pay for, and what `move` costs per unit bet."""
        values = self.values()
        best = next(filter(self.affordable, values))
        cost = values[best] - values[move]
        return (best, cost) if cost > _TIE else (move, 0.0)

    @property
    def best(self) -> Move:
        return next(filter(self.affordable, self.values()))

    @property
    def against(self) -> int:
        """The upcard's points."""
        return self.rules.points(self.upcard)

    @property
    def shape(self) -> tuple[str, int]:
        """The hand as a chart would list it, such as ("soft", 18)."""
        if Move.INSURE in self.options:
            return "insurance", 0
        if Move.SPLIT in self.options:
            return "pair", self.cards[0].value
        hand = self.rules.hand(self.cards)
        return "soft" if hand.soft else "hard", hand.value


class Decision(NamedTuple):
    situation: Situation
    move: Move
    best: Move
    cost: float
    hinted: bool


def review(game: Game, seat: int, marks: Mapping[str, Collection[str]]) -> list[Decision]:
    """One seat's own decisions so far. `marks` is by the number of the move in the round."""
    decisions = []
    upcard = game.dealer.hand.cards[0]
    for step, played in enumerate(game.played):
        noted = marks.get(str(step), ())
        if played.seat == seat and Mark.AUTOMATIC not in noted:
            situation = Situation(
                game.rules, played.cards, upcard, played.options, Mark.SHORT in noted
            )
            best, cost = situation.judge(played.move)
            decisions.append(Decision(situation, played.move, best, cost, Mark.HINTED in noted))
    return decisions
