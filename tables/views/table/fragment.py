"""What the table's templates are given. Rounds stay behind, since they know the deck."""

import uuid
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables import wording
from tables.engine import Move, Rules
from tables.engine.rules import BET_STEP
from tables.engine.visible import VisibleState
from tables.models import Account, Bet, Player, TableState
from tables.models.accounts import STARTING_BALANCE, TOP_UP_BELOW
from tables.money import format_money, format_number
from tables.views.felt import CHIPS, lay_out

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

    @property
    def key(self) -> str:
        return self.keys[0]


def key_legend(rules: Rules) -> list[tuple[list[str], str]]:
    offered = {
        Move.HIT: True,
        Move.STAND: True,
        Move.DOUBLE: rules.double != "none",
        Move.SPLIT: rules.max_hands > 1,
        Move.SURRENDER: rules.surrender,
        Move.INSURE: rules.insurance,
    }
    moves = [(KEYS[move].split(), str(wording.MOVES[move])) for move in offered if offered[move]]
    return [
        *moves,
        (["C"], _("Hint")),
        (["W", _("Enter")], _("Next round")),
        (["X"], _("Leave the table")),
    ]


def table_context(state: TableState, viewer: Player | None) -> dict[str, Any]:
    game, shown = state.table.game, state.shown
    bets = shown.seated_bets if shown else []
    own = shown.bet_of(viewer.pk) if shown and viewer else None
    visible = state.game.show_cards() if state.game else None
    names = [_("You") if bet is own else str(bet.player) for bet in bets]
    url = state.table.get_absolute_url()
    context = {
        "url": url,
        "action": url,
        "game": game,
        "round_id": str(state.round.pk),
        "step": str(state.round.step),
        "commitment": state.round.commitment,
        "review_url": shown.get_absolute_url() if shown and own and state.betting else "",
        "shown_id": str(shown.pk) if shown else "",
        "felt": lay_out(game.rules, visible, names, bets.index(own) if own else None),
    }
    if viewer is None:
        return context | _waiting(state, "visitor")
    account = state.account_of(viewer.pk)
    played = ngettext("%(rounds)s round played", "%(rounds)s rounds played", account.rounds)
    context |= {
        "balance": str(account.balance),
        "balance_text": format_money(account.balance),
        "rounds_played": played % {"rounds": account.rounds},
    }
    if placed := state.round.bet_of(viewer.pk):
        if placed.abandoned and not state.table.closed:
            return context | {"state": "waiting", "waiting": "unseated"}
        if visible and placed is state.bet_to_move:
            return context | _playing(visible, placed, account)
        if not state.seat_of(viewer.pk):
            reason = "closing" if state.table.closed else "leaving"
            return context | {"state": "waiting", "waiting": reason}
        return context | {
            "state": "waiting",
            "waiting": "deal" if state.betting else "turn",
            "placed": placed.amount,
        }
    if not state.seat_of(viewer.pk):
        return context | _waiting(state, _why_unseated(state, viewer))
    context |= _betting(state, account, own)
    return context if state.betting else context | _waiting(state, "next-round")


def _why_unseated(state: TableState, viewer: Player) -> str:
    seat = state.table.seats.filter(player=viewer).first()
    return "unseated" if not seat else "removed" if seat.removed else "seat-lost"


def _waiting(state: TableState, reason: str) -> dict[str, Any]:
    if state.table.closed:
        reason = "closed"
    elif reason not in ("next-round", "removed") and not state.free_positions:
        reason = "full"
    return {"state": "waiting", "waiting": reason}


def _playing(visible: VisibleState, bet: Bet, account: Account) -> dict[str, Any]:
    assert visible.turn is not None
    moves = [move for move in Move if move in visible.moves]
    return {
        "state": "playing",
        "buttons": tuple(move_button(move, bet.amount, account.balance) for move in moves),
        "insuring": Move.INSURE.cost(bet.amount) if Move.INSURE in moves else 0,
        # Any other move comes after the peek, so the dealer has no blackjack.
        "insurance_lost": visible.seats[visible.turn].insurance,
    }


def move_button(move: Move, bet: int = 0, balance: int = 0) -> Button:
    cost, reason = move.cost(bet), ""
    if cost > balance:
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
                context |= {
                    "state": "game-over",
                    "action": reverse("new-game", args=[state.table.pk]),
                }
    # The last bet stays even if it is now too high: one key must never stake another amount.
    most = min(game.max_bet, account.balance - account.balance % BET_STEP)
    fixed = game.min_bet == game.max_bet
    amount = last.amount if last and not fixed else max(game.min_bet, min(USUAL_BET, most))
    return context | {
        "bet": format_number(amount, short=True, grouped=False),
        "fixed_bet": fixed,
        "again": bool(state.previous),
        "chips": tuple(
            (str(chip), chip * 100 > most)
            for chip in CHIPS
            if game.min_bet <= chip * 100 <= game.max_bet
        ),
    }
