"""Advancing a round, in memory. Nothing here is saved until `commit`."""

import uuid
from datetime import datetime, timedelta

from django.utils import timezone

from tables.coach.review import Mark
from tables.core import ledger
from tables.engine import Game, Move
from tables.engine.cards import codes
from tables.engine.shoe import seen_after
from tables.models import Bet, Player, Round, Transfer
from tables.play.formats import Timeout

from . import computers, match_play, seating
from .table_state import TableState

BETTING_TIME = timedelta(seconds=15)
TURN_TIME_OF_A_BOT = timedelta(seconds=5)  # So that one that has crashed holds few people up.
IDLE_TIME = timedelta(minutes=30)  # With no bet for this long, everyone has left.


def add_bet(state: TableState, player: Player, amount: int, client_seed: str = "") -> None:
    """Places a person's bet. Alone, they sit in the middle of their computer players."""
    seat = state.seat_of(player.pk)
    if not state.clock_is_running:
        state.round.deadline = None  # The time to bet runs from the first bet.
    _place(
        state, player, seat.position if seat else state.table.computers // 2, amount, client_seed
    )


def _place(
    state: TableState, player: Player, position: int, amount: int, client_seed: str = ""
) -> None:
    match, has_money = state.match, state.format.in_chips or not player.computer
    bet = Bet(
        round=state.round,
        player=player,
        computer=player.computer,
        account=state.account_of(player.pk) if has_money else None,
        game=state.table.game,
        match=match,
        position=position,
        client_seed=match.client_seed if match and state.format.same_cards else client_seed,
        amount=amount,
        staked=0,
    )
    _stake(state, bet, Transfer.Kind.BET, amount)
    state.round.seated_bets.append(bet)
    state.round.seated_bets.sort(key=lambda each: each.position)


def bet_for_the_rest(state: TableState) -> None:
    """Bets the minimum for everyone who has let the time pass."""
    if not state.round.seated_bets:
        state.update(state.table, idle_rounds=state.table.idle_rounds + 1)
    for seat in state.seats_to_bet:
        add_bet(state, seat.player, state.table.game.min_bet)
        state.update(seat, clock_placed_bet=True)


def deal(state: TableState) -> None:
    """Deals to the people who have bet. Computer players bet only now, so never without them."""
    for position, player in computers.to_be_dealt(state):
        _place(state, player, position, computers.choose_bet(state, player))
    state.engine = state.round.replay()
    state.round.state, state.round.deadline = Round.State.PLAYING, None
    state.round.format_version = state.engine.rules.shuffle_version
    if state.engine.rules.has_shoe:
        state.round.shoe = state.round.shoe or uuid.uuid4()
    if state.format.timeout is Timeout.SITS_OUT:
        seating.count_absences(state)


def play_move(state: TableState, move: Move) -> None:
    bet = state.bet_to_move
    assert bet and state.engine
    if cost := move.cost(bet.amount):
        _stake(state, bet, Transfer.Kind(move), cost)
    state.engine.play(move)
    state.round.moves = f"{state.round.moves} {move}".lstrip()
    state.round.deadline = None


def stand_for_player(state: TableState) -> None:
    bet = state.bet_to_move
    assert bet and state.engine
    state.round.mark(Mark.AUTOMATIC)
    if match_play.must_stand(state, bet):
        state.update(bet, abandoned=True)
        state.round.mark(Mark.MATCH_ENDED)
    elif state.format.in_chips and state.short_of_money:  # Only a match grades this move.
        state.round.mark(Mark.SHORT)
    play_move(state, Move.STAND if Move.STAND in state.engine.legal_moves() else Move.DECLINE)


def to_next_decision(state: TableState, at: datetime | None = None) -> None:
    """Do all that needs no person: deal, move for computers and for those who left, pay out.

    `at` is when this happened, if that was a deadline: the next one runs from there.
    """
    at = at or timezone.now()
    if state.betting and state.round.seated_bets and not state.seats_to_bet:
        deal(state)
    while bet := state.bet_to_move:
        if bet.abandoned or match_play.must_stand(state, bet):
            stand_for_player(state)
        elif bet.computer:
            play_move(state, computers.choose_move(state, bet))
        else:
            break
    if not state.betting and state.engine and state.engine.finished:
        _finish(state, state.engine, at)
    if state.format.fixed_rounds and state.betting:
        match_play.count_rounds(state)
    state.round.deadline = _deadline(state, at)


def time_allowed(state: TableState) -> timedelta:
    """How long the players now have to bet, or the one to move has to move."""
    if state.betting:
        return BETTING_TIME
    bet = state.bet_to_move
    if bet and (seat := state.seat_of(bet.player_id)) and seat.player.owner_id:
        return TURN_TIME_OF_A_BOT
    return timedelta(seconds=state.table.turn_seconds)


def hands_text(engine: Game, seat: int) -> str:
    """A seat's hands as `Bet.cards` stores them."""
    return ", ".join(codes(hand.cards) for hand in engine.players[seat].hands)


def _stake(state: TableState, bet: Bet, kind: str, amount: int) -> None:
    if bet.account:
        state.transfers.append(ledger.enter(bet.account, kind, amount, bet=bet))
    state.update(bet, staked=bet.staked + amount)


def _finish(state: TableState, engine: Game, at: datetime) -> None:
    """Pay every seat, and open the next round."""
    round_ = state.round
    round_.state, round_.finished_at = Round.State.FINISHED, at
    round_.changed_at = None
    round_.dealer_cards = codes(engine.dealer.hand.cards)
    for seat, bet in enumerate(round_.seated_bets):
        state.update(bet, cards=hands_text(engine, seat))
        state.transfers += ledger.pay_out(bet, engine.players[seat].payout)
        state.save_later(bet, *ledger.PAYOUT_FIELDS)
    state.finished = round_
    state.previous = round_  # Its cards stay on the felt, and need not be read again.
    state.round = Round.new(round_.table, round_.number + 1)
    state.round.seated_bets = []
    if state.keeps_shoe and (seen := seen_after(engine, round_.seen_cards)):
        state.round.shoe, state.round.seen = round_.shoe, codes(seen)


def _deadline(state: TableState, at: datetime) -> datetime | None:
    if not state.format.has_clock:
        return None
    if state.clock_is_running:
        return state.round.deadline or at + time_allowed(state)
    if state.paused:
        return state.closes_at
    return at + IDLE_TIME if state.seats and state.format.has_host else None
