"""The hand that the front page lets anyone try, and what the coach says about their move."""

from random import Random
from typing import NamedTuple

from tables.coach.drills import deal_drill, drills_for
from tables.coach.review import Situation
from tables.engine import Move, Rules
from tables.felt import advice
from tables.felt.buttons import MoveButton, move_buttons
from tables.felt.layout import Felt, lay_out_situation

CANDIDATES = 3


class SampleHand(NamedTuple):
    cards: str  # For the form: the hand, then the upcard.
    felt: Felt
    buttons: list[MoveButton]
    verdict: advice.Verdict | None


def deal(rules: Rules, random: Random) -> Situation:
    """The closest call among a few hands, since an obvious one shows nothing of the coach."""
    drills = ["hard", *drills_for(rules)]  # Hard totals twice as often: most hands are.
    return min(
        (deal_drill(rules, random.choice(drills), random) for _ in range(CANDIDATES)), key=_margin
    )


def _margin(situation: Situation) -> float:
    best, second, *_others = situation.values().values()
    return best - second


def sample_hand(situation: Situation, move: str) -> SampleHand:
    """With the coach's answer, if `move` is one that the hand allows."""
    felt, verdict = lay_out_situation(situation), None
    if move in situation.options:
        felt.hint = advice.hint(situation, advice.PRACTICE_BET)
        verdict = advice.verdict(situation, Move(move))
    cards = " ".join(card.code for card in (*situation.cards, situation.upcard))
    return SampleHand(cards, felt, move_buttons(situation.options), verdict)
