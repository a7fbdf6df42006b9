"""One hand to decide, with no round behind it, for trainer/question.html."""

from typing import NamedTuple

from tables.coach.review import Situation
from tables.engine import Move
from tables.engine.cards import codes
from tables.games.presenters.indices import shoe_note
from tables.play.presenters.controls import MoveButton, move_buttons

from . import advice
from .layout import Felt, lay_out_situation


class QuestionView(NamedTuple):
    felt: Felt
    cards: str  # The hand and then the upcard, as `parse_drill` reads them.
    shoe_note: str
    buttons: list[MoveButton]
    verdict: advice.Verdict | None


def question_view(situation: Situation, move: Move | None = None) -> QuestionView:
    """Given the player's `move`, it shows the verdict and the value of each move."""
    felt = lay_out_situation(situation)
    if move:
        felt.hint = advice.hint(situation, advice.PRACTICE_BET)
    return QuestionView(
        felt,
        codes([*situation.cards, situation.upcard]),
        shoe_note(situation),
        move_buttons(situation.options),
        advice.verdict(situation, move) if move else None,
    )
