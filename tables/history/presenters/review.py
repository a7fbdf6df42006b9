"""A finished round's decisions, each with the coach's verdict."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.coach.review import Decision
from tables.engine import Game
from tables.felt import wording
from tables.felt.advice import Hint, cost_text, hint
from tables.models import Bet
from tables.play.services.grading import decisions_of
from tables.trainer.calculator.presenters.board import address_of_decision


class ReviewRow(NamedTuple):
    decision: Decision
    move: str
    best: str
    cost: str
    praise: str  # If the move was no mistake.
    hint: Hint
    calculator: str  # Its address for this decision.


def praise(decision: Decision) -> str:
    """Why a move was no mistake."""
    situation, move = decision.situation, decision.move
    if not situation.gap(move):
        return _("The best move.")
    if move is situation.chart_move:
        return _("Right by the chart.")
    if move is situation.index_move:
        return _("Right by the count.")
    return _("Right for these cards from a full shoe.")


def review_rows(bet: Bet, engine: Game) -> list[ReviewRow]:
    return [
        ReviewRow(
            decision=decision,
            move=str(wording.MOVES[decision.move]),
            best=str(wording.MOVES[decision.best]),
            cost=cost_text(decision.cost * bet.amount),
            praise="" if decision.cost else praise(decision),
            hint=hint(decision.situation, bet.amount),
            calculator=address_of_decision(bet.game, decision.situation, bet.amount),
        )
        for decision in decisions_of(bet, engine)
    ]
