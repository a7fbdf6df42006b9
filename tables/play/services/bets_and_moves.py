"""Bets and moves. Each names the round, and a move the step, that its form was drawn for."""

from uuid import UUID

from tables.coach.review import Mark
from tables.core.locking import retry_on_conflict
from tables.core.refusals import Code, Refused, check_client_seed
from tables.engine import Move
from tables.engine.rules import BET_STEP
from tables.models import HouseRules, Player, Table

from . import advance, deadlines, match_play
from .commit import commit
from .table_state import TableState


def table_for(table_id: UUID, player_id: int | None) -> TableState:
    """The table with its deadlines applied. One with one seat exists only for its owner."""
    state = deadlines.load_and_settle(table_id)
    if not state.format.has_company and state.owner_id != player_id:
        raise Table.DoesNotExist
    return state


@retry_on_conflict
def place_bet(
    table_id: UUID, player: Player, round_id: UUID, amount: int, client_seed: str = ""
) -> TableState:
    check_client_seed(client_seed)
    state = table_for(table_id, player.pk)
    check_open_for_bet(state, player, round_id)
    _check_amount(state.table.game, amount)
    if not state.is_seated(player.pk):
        raise Refused(Code.NOT_SEATED)
    advance.add_bet(state, player, amount, client_seed)
    match_play.note_own_bet(state, player.pk)
    match_play.note_own_action(state)
    advance.to_next_decision(state)
    _mark_next_values(state, player)
    commit(state)
    return state


@retry_on_conflict
def make_move(table_id: UUID, player: Player, round_id: UUID, step: int, move: Move) -> TableState:
    state = table_for(table_id, player.pk)
    check_turn(state, player, round_id, step)
    if move not in state.options:
        raise Refused(Code.ILLEGAL_MOVE)
    if state.short_of_money:
        state.round.mark(Mark.SHORT)
    if values_are_shown(state, player):
        state.round.mark(Mark.HINTED)
    advance.play_move(state, move)
    match_play.note_own_action(state)
    advance.to_next_decision(state)
    _mark_next_values(state, player)
    commit(state)
    return state


def values_are_shown(state: TableState, player: Player) -> bool:
    """Whether the player to move sees the coach's values, which makes the move a hinted one."""
    asked = state.round.is_marked(Mark.HINTED, state.round.step)
    return state.format.coach_speaks and (asked or player.coach == Player.Coach.ALWAYS)


def _mark_next_values(state: TableState, player: Player) -> None:
    """Marks the player's next move as hinted if the answer to this request will show its values."""
    bet = state.bet_to_move
    if bet and bet.player_id == player.pk and values_are_shown(state, player):
        state.round.mark(Mark.HINTED)


def check_open_for_bet(state: TableState, player: Player, round_id: UUID) -> None:
    if state.round.pk != round_id or not state.betting or state.round.bet_of(player.pk):
        raise Refused(Code.STALE)
    if state.retired:
        raise Refused(Code.GAME_RETIRED)
    if state.is_out(player.pk):
        raise Refused(Code.OUT_OF_MATCH)


def check_turn(state: TableState, player: Player, round_id: UUID, step: int) -> None:
    bet = state.bet_to_move
    if (state.round.pk, state.round.step) != (round_id, step) or not bet:
        raise Refused(Code.STALE)
    if bet.player_id != player.pk:
        raise Refused(Code.NOT_YOUR_TURN)


def _check_amount(game: HouseRules, amount: int) -> None:
    if game.min_bet == game.max_bet != amount:
        raise Refused(Code.BET_IS_FIXED, limit=game.min_bet)
    if amount < game.min_bet:
        raise Refused(Code.BET_TOO_LOW, limit=game.min_bet)
    if amount > game.max_bet:
        raise Refused(Code.BET_TOO_HIGH, limit=game.max_bet)
    if amount % BET_STEP:
        raise Refused(Code.BET_OFF_STEP, limit=BET_STEP)
