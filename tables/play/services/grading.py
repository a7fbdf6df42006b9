"""The coach's verdict on a finished round, worked out before any lock is taken."""

from typing import NamedTuple

from django.db import transaction

from tables.coach.review import Decision, Mark, review
from tables.core.faults import coach_may_fail
from tables.engine import Game
from tables.engine.cards import codes
from tables.models import Bet, Mistake, Round

from . import progress

GRADE_FIELDS = ("unaided", "unaided_right", "hinted", "hinted_right", "mistake_cost")  # Of a bet.


class Grades(NamedTuple):
    mistakes: list[Mistake]
    answers: list[progress.Answer]


def decisions_of(bet: Bet, engine: Game) -> list[Decision]:
    """A bet's decisions so far, judged as the table, the review and the statistics all do."""
    round_ = bet.round
    seat, strategy = round_.seated_bets.index(bet), round_.table.game.strategy
    marks = round_.marks
    if bet.match_id:  # The clock's moves count too, or staying away would be perfect play.
        marks = {
            step: noted if Mark.MATCH_ENDED in noted else set(noted) - {Mark.AUTOMATIC}
            for step, noted in marks.items()
        }
    return review(engine, seat, marks, round_.seen_cards, strategy)


def grade(round_: Round, engine: Game) -> Grades:
    """Note the counts on each bet and return the rest, all unsaved."""
    mistakes, answers = [], []
    for bet in round_.seated_bets:
        if bet.computer or not bet.account:
            continue
        with coach_may_fail():
            decisions = decisions_of(bet, engine)
            mistakes += [_mistake(bet, decision) for decision in decisions if decision.cost]
            for decision in decisions:
                _count(bet, decision)
            # A deleted player's round can end after them. In a match, progress would be a hint.
            if not (bet.account.closed or bet.match_id):
                answers += [_answer(bet, each) for each in decisions if each.shows_knowledge]
    return Grades(mistakes, answers)


def save_progress(answers: list[progress.Answer]) -> None:
    """Saves what the round showed of each player's chart. Call it with their accounts locked.

    The savepoint keeps a fault here from rolling the payout back.
    """
    if answers:
        with coach_may_fail(), transaction.atomic():
            progress.save(answers)


def save_mistakes(mistakes: list[Mistake]) -> None:
    """Stores them. Call it after the payout's transaction, which a fault here must not undo."""
    with coach_may_fail():
        Mistake.objects.bulk_create(mistakes)


def _count(bet: Bet, decision: Decision) -> None:
    if decision.hinted:
        bet.hinted += 1
        bet.hinted_right += not decision.cost
    else:
        bet.unaided += 1
        bet.unaided_right += not decision.cost
    bet.mistake_cost += decision.cost * bet.amount


def _answer(bet: Bet, decision: Decision) -> progress.Answer:
    return progress.Answer(bet.player_id, bet.game_id, decision.situation.spot, decision.cost)


def _mistake(bet: Bet, decision: Decision) -> Mistake:
    situation = decision.situation
    shape, total = situation.shape
    return Mistake(
        bet=bet,
        player_id=bet.player_id,
        game_id=bet.game_id,
        match_id=bet.match_id,
        cards=codes(situation.cards),
        upcard=situation.upcard.code,
        options=" ".join(sorted(situation.options)),
        seen=codes(situation.seen),
        shape=shape,
        total=total,
        against=situation.against,
        move=decision.move,
        best=decision.best,
        cost=decision.cost * bet.amount,
    )
