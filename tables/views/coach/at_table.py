"""What the coach adds to the table and to a round's page. All of it is for one player alone."""

from typing import Any

from tables import wording
from tables.coach.review import Mark, review
from tables.engine import Game
from tables.models import Bet, Player, TableState

from . import advice


def table_advice(state: TableState, player: Player) -> dict[str, Any]:
    shown, game = state.shown, state.game
    bet = shown.bet_of(player.pk) if shown else None
    if not (shown and game and bet):
        return {}
    context: dict[str, Any] = {}
    if bet is state.bet_to_move and (
        player.coach == Player.Coach.ALWAYS or Mark.HINTED in shown.marks.get(str(shown.step), ())
    ):
        context["hint"] = advice.hint(state.situation(), bet.amount)
    if player.coach != Player.Coach.OFF:
        decisions = review(game, shown.seated_bets.index(bet), shown.marks)
        if decisions and decisions[-1].cost:
            context["correction"] = advice.correction(decisions[-1], bet.amount)
    return context


def round_review(bet: Bet, game: Game) -> list[dict[str, Any]]:
    return [
        {
            "decision": decision,
            "move": wording.MOVES[decision.move],
            "best": wording.MOVES[decision.best],
            "cost": advice.cost_text(decision.cost * bet.amount),
            "hint": advice.hint(decision.situation, bet.amount),
        }
        for decision in review(game, bet.round.seated_bets.index(bet), bet.round.marks)
    ]
