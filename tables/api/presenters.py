"""A bot's seat, as the API describes it. It has no seed and no hole card."""

from typing import Any
from uuid import UUID

from tables.bots import View
from tables.bots.view import to_json, view_of_turn
from tables.models import Entry, Player
from tables.models.rounds import table_version
from tables.play.services.computers import view_before_deal
from tables.play.services.table_state import TableState


def seat_at(state: TableState, bot: Player) -> dict[str, Any]:
    round_, account = state.round, state.account_of(bot.pk)
    view, own_bet = view_before_deal(state, account), round_.bet_of(bot.pk)
    if own_bet and own_bet == state.bet_to_move:
        assert state.engine
        mode, view = "playing", view_of_turn(view, state.engine, own_bet.amount)
    elif state.is_out(bot.pk) or not (own_bet or _can_bet(state, view)):
        mode = "game-over"
    else:
        mode = "betting" if state.betting and not own_bet else "waiting"
    entry, match = state.entries.get(bot.pk), state.match
    return {
        "id": seat_id(state),
        "state": mode,
        "version": table_version(round_.pk, round_.revision),
        "round": round_.pk,
        "step": round_.step,
        "rounds_done": entry.rounds_done if entry else round_.number - 1,
        "commitment": match.commitment if match and match.duplicate else round_.commitment,
        "view": to_json(view),
        "last_round": _last_round(state, bot),
    }


def seat_id(state: TableState) -> UUID:
    """In a match it is the match's, which exists before the table does."""
    return state.table.match_id or state.table.pk


def _can_bet(state: TableState, view: View) -> bool:
    return state.takes_bets and view.balance >= view.min_bet


def _last_round(state: TableState, bot: Player) -> dict[str, Any] | None:
    previous = state.previous if state.betting else None
    if not (previous and (bet := previous.bet_of(bot.pk))):
        return None
    return {"net": bet.net, "hands": bet.hands, "dealer": previous.dealer_cards.split()}


def seat_before_start(entry: Entry) -> dict[str, Any]:
    match, game = entry.match, entry.match.game
    mode = "game-over" if entry.removed or match.ended_at or match.overdue else "waiting"
    view = View(
        rules=game.rules, min_bet=game.min_bet, max_bet=game.max_bet, balance=match.starting_balance
    )
    commitment = match.commitment if match.duplicate else ""
    return {
        "id": match.pk,
        "state": mode,
        "version": mode,
        "commitment": commitment,
        "view": to_json(view),
    }
