"""One hand to decide, with no round behind it, for trainer/question.html."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.coach.counting import has_count
from tables.coach.review import Situation
from tables.engine import Move
from tables.engine.cards import codes

from . import advice
from .buttons import MoveButton, move_buttons
from .layout import Felt, lay_out_situation
from .wording import signed


class QuestionView(NamedTuple):
    felt: Felt
    cards: str  # The hand and then the upcard, as `parse_drill` reads them.
    shoe_note: str
    buttons: tuple[MoveButton, ...]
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


def shoe_note(situation: Situation) -> str:
    """The true count of a hand that came from a part-dealt shoe, or nothing."""
    if not situation.seen:
        return ""
    if not has_count(situation.rules):
        return _("Part-dealt shoe")
    return _("True count %(count)s") % {"count": signed(situation.true_count, 1)}
