"""The coach's verdict on a finished round, worked out before any lock is taken."""

from tables.coach.review import Decision, review
from tables.engine import Game
from tables.models import Bet, Mistake, Player, Round

COUNTS = ("unaided", "unaided_right", "hinted", "hinted_right", "mistake_cost")


def grade(round_: Round, game: Game) -> list[Mistake]:
    """Note the counts on each bet and return the mistakes, all unsaved."""
    mistakes = []
    for seat, bet in enumerate(round_.seated_bets):
        for decision in review(game, seat, round_.marks):
            if decision.hinted:
                bet.hinted += 1
                bet.hinted_right += not decision.cost
            else:
                bet.unaided += 1
                bet.unaided_right += not decision.cost
            if decision.cost:
                bet.mistake_cost += decision.cost * bet.amount
                mistakes.append(_mistake(bet, decision))
    return mistakes


def set_coach(player: Player, mode: str) -> None:
    player.coach = mode
    player.save(update_fields=["coach"])


def _mistake(bet: Bet, decision: Decision) -> Mistake:
    situation = decision.situation
    shape, total = situation.shape
    return Mistake(
        bet=bet,
        player_id=bet.player_id,
        game_id=bet.game_id,
        cards=" ".join(card.code for card in situation.cards),
        upcard=situation.upcard.code,
        options=" ".join(sorted(situation.options)),
        shape=shape,
        total=total,
        against=situation.upcard.value,
        move=decision.move,
        best=decision.best,
        cost=decision.cost * bet.amount,
    )
