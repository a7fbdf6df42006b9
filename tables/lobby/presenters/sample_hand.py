"""The hand that the front page lets anyone play, and what the coach says about their move."""

from random import Random
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.coach.drills import deal_drill, drills_for
from tables.coach.review import Situation
from tables.engine import Game, Move, Rules
from tables.engine.cards import codes
from tables.felt import advice, wording
from tables.trainer.guide.presenters import stacked_round

CANDIDATES = 3


class SampleHand(NamedTuple):
    cards: str  # For the form: the hand, then the upcard.
    round: stacked_round.RoundView
    verdict: advice.Verdict | None


def deal(rules: Rules, random: Random) -> Situation:
    """The closest call among a few hands, since an obvious one shows nothing of the coach.

    None is against an ace that could be insured: that question would come before the hand's own.
    """
    drills = ["hard", *drills_for(rules)]  # Hard totals twice as often: most hands are.
    hands: list[Situation] = []
    while len(hands) < CANDIDATES:
        hand = deal_drill(rules, random.choice(drills), random)
        if not (rules.insurance and hand.upcard.rank == "A"):
            hands.append(hand)
    return min(hands, key=_margin)


def _margin(situation: Situation) -> float:
    best, second, *_others = situation.values().values()
    return best - second


def sample_hand(situation: Situation, moves: list[str]) -> SampleHand:
    """Plays a round up to the `situation` and then the `moves`. A ValueError if none gets there."""
    rules, cards = situation.rules, [*situation.cards, situation.upcard]
    game = stacked_round.deal(rules, cards)
    stacked_round.play(game, [Move.DECLINE])
    for _card in situation.cards[rules.first_cards :]:
        game.play(Move.HIT)
    made = stacked_round.play(game, moves)
    view = stacked_round.round_view(game, made, game.legal_moves())
    return SampleHand(codes(cards), view, _verdict(game) if made else None)


def _verdict(game: Game) -> advice.Verdict:
    """The coach's remark on the latest move."""
    played = game.played[-1]
    situation = stacked_round.situation_of(game, played.cards, played.options)
    best, cost = situation.judge(played.move)
    if cost:
        text = _(
            "With %(total)d against %(upcard)s I’d pick “%(best)s”: %(cost)s better on average."
        )
    else:
        text = _("Well played: “%(best)s” is right with %(total)d against %(upcard)s.")
    words = {
        "total": game.rules.hand(played.cards).value,
        "upcard": "A" if situation.upcard.rank == "A" else situation.against,
        "best": wording.MOVES[best],
        "cost": advice.cost_text(cost * advice.PRACTICE_BET),
    }
    return advice.Verdict(not cost, text % words)
