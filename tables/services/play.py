"""Bets and moves. Each names the round, and a move the step, that its form was drawn for."""

from uuid import UUID

from django.utils.translation import gettext as _

from tables.coach.review import Mark
from tables.engine import Move
from tables.engine.rules import BET_STEP
from tables.models import Bet, HouseRules, Player, Table, TableState, Transfer
from tables.money import format_money

from . import clock, rounds
from .errors import BadBet, InsufficientFunds, Refused, Retired, Stale
from .revisions import retrying


def table_for(table_id: UUID, player_id: int | None) -> TableState:
    """The table as it is now. To everyone else, a player's own table does not exist."""
    state = clock.current(table_id)
    if not state.table.shared and state.table.host_id != player_id:
        raise Table.DoesNotExist
    return state


def check_open_for_bet(state: TableState, player: Player, round_id: UUID) -> None:
    if state.round.pk != round_id or not state.betting or state.round.bet_of(player.pk):
        raise Stale
    if state.table.game.retired:
        raise Retired


@retrying
def place_bet(
    table_id: UUID, player: Player, round_id: UUID, amount: int, client_seed: str = ""
) -> TableState:
    state = table_for(table_id, player.pk)
    check_open_for_bet(state, player, round_id)
    game = state.table.game
    _check_amount(game, amount)
    seat = state.seat_of(player.pk)
    if seat is None:
        raise Refused(_("Take a seat before you bet."))
    bet = Bet(
        round=state.round,
        player=seat.player,
        game=game,
        position=seat.position,
        client_seed=client_seed,
        amount=amount,
        staked=0,
    )
    state.round.seated_bets.append(bet)
    state.round.seated_bets.sort(key=lambda bet: bet.position)
    rounds.store(state, rounds.Stake(bet, Transfer.Kind.BET, amount), by=bet)
    return state


@retrying
def make_move(table_id: UUID, player: Player, round_id: UUID, step: int, move: Move) -> TableState:
    state, bet = _own_turn(table_id, player, round_id, step)
    situation = state.situation()
    if move not in situation.options:
        raise Refused(_("That move is not open to this hand."))
    if not situation.affordable(move):
        raise InsufficientFunds(move.cost(bet.amount), state.account_of(player.pk).balance)
    if situation.short:
        state.round.mark(Mark.SHORT)
    if player.coach == Player.Coach.ALWAYS:
        state.round.mark(Mark.HINTED)
    rounds.apply(state, move)
    cost = move.cost(bet.amount)
    rounds.store(state, rounds.Stake(bet, Transfer.Kind(move), cost) if cost else None, by=bet)
    return state


@retrying
def take_hint(table_id: UUID, player: Player, round_id: UUID, step: int) -> TableState:
    state, _bet = _own_turn(table_id, player, round_id, step)
    state.round.mark(Mark.HINTED)
    rounds.store(state)
    return state


def _own_turn(table_id: UUID, player: Player, round_id: UUID, step: int) -> tuple[TableState, Bet]:
    state = table_for(table_id, player.pk)
    bet = state.bet_to_move
    if (state.round.pk, state.round.step) != (round_id, step) or not bet:
        raise Stale
    if bet.player_id != player.pk:
        raise Refused(_("It is not your turn."))
    return state, bet


def _check_amount(game: HouseRules, amount: int) -> None:
    if game.min_bet == game.max_bet != amount:
        problem, limit = _("The bet at this table is always %(limit)s."), game.min_bet
    elif amount < game.min_bet:
        problem, limit = _("The minimum bet here is %(limit)s."), game.min_bet
    elif amount > game.max_bet:
        problem, limit = _("The maximum bet here is %(limit)s."), game.max_bet
    elif amount % BET_STEP:
        problem, limit = _("Bets go in steps of %(limit)s."), BET_STEP
    else:
        return
    raise BadBet(problem % {"limit": format_money(limit, short=True)})
