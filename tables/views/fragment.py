"""What the table's templates are given. Rounds stay behind, since they know the deck."""

import uuid
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from tables import wording
from tables.engine import Move
from tables.models import Account, Bet, TableState
from tables.models.accounts import STARTING_BALANCE, TOP_UP_BELOW
from tables.money import format_money, format_number

from .felt import lay_out

CHIPS = (1_00, 5_00, 10_00, 25_00, 100_00)
USUAL_BET = 5_00
KEYS = {
    Move.HIT: "H J",
    Move.STAND: "S N",
    Move.DOUBLE: "D",
    Move.SPLIT: "P",
    Move.SURRENDER: "R",
    Move.INSURE: "I",
    Move.DECLINE: "N S",
}


class Button(NamedTuple):
    move: str
    label: str
    keys: str
    unaffordable: str


def table_context(state: TableState, player_id: int) -> dict[str, Any]:
    game, shown = state.table.game, state.shown
    account = state.account_of(player_id)
    bets = shown.seated_bets if shown else []
    own = shown.bet_of(player_id) if shown else None
    visible = state.game.show_cards() if state.game else None
    names = [_("You") if bet is own else str(bet.player) for bet in bets]
    context = {
        "url": state.table.get_absolute_url(),
        "game": game,
        "account": account,
        "round_id": str(state.round.pk),
        "step": str(state.round.step),
        "shown_id": str(shown.pk) if shown else "",
        "felt": lay_out(game.rules, visible, names, bets.index(own) if own else None),
    }
    if state.betting:
        return context | _betting(state, account, own)
    assert visible
    assert own
    buttons = [_button(move, own, account) for move in Move if move in visible.moves]
    return context | {"state": "playing", "buttons": buttons}


def _button(move: Move, bet: Bet, account: Account) -> Button:
    cost = move.cost(bet.amount)
    reason = ""
    if cost > account.balance:
        reason = _("needs %(amount)s") % {"amount": format_money(cost, short=True)}
    return Button(move.value, str(wording.MOVES[move]), KEYS[move], reason)


def _betting(state: TableState, account: Account, last: Bet | None) -> dict[str, Any]:
    game = state.table.game
    context: dict[str, Any] = {"state": "betting"}
    if account.balance < TOP_UP_BELOW:
        if open_bet := Bet.objects.filter(player_id=account.pk).in_play().first():
            context["open_table"] = open_bet.round.table.get_absolute_url()
        else:
            context |= {"top_up_key": uuid.uuid4(), "starting_balance": STARTING_BALANCE}
            if account.balance < game.min_bet:
                context["state"] = "game-over"
    most = min(game.max_bet, account.balance - account.balance % 50)
    amount = max(game.min_bet, min(last.amount if last else USUAL_BET, most))
    return context | {
        "bet": format_number(amount, short=True, grouped=False),
        "fixed_bet": game.min_bet == game.max_bet,
        "chips": [
            (str(chip // 100), chip > most)
            for chip in CHIPS
            if game.min_bet <= chip <= game.max_bet
        ],
    }
