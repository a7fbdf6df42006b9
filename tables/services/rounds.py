"""Moving a round along: first in memory (`deal`, `apply`), then in the database (`store`)."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from tables.coach.review import Mark
from tables.engine import Card, Game, Move
from tables.models import Account, Bet, Round, TableState
from tables.models.prepared import insert, update

from . import games, grading, ledger, seating
from .revisions import claim

BETTING_TIME = timedelta(seconds=15)
IDLE_TIME = timedelta(minutes=30)  # With no bet for this long, everyone has left.
_OUTCOME = ("result", "payout", "cards", "number", "balance_after")


class Stake(NamedTuple):
    bet: Bet
    kind: str
    amount: int


def deal(state: TableState) -> None:
    state.round.state, state.round.deadline = Round.State.PLAYING, None
    seating.count_absences(state)
    state.game = state.round.replay()


def apply(state: TableState, move: Move) -> None:
    assert state.game
    state.game.play(move)
    state.round.moves = f"{state.round.moves} {move}".lstrip()
    state.round.deadline = None


def stand_for_player(state: TableState) -> None:
    assert state.game
    state.round.mark(Mark.AUTOMATIC)
    apply(state, Move.STAND if Move.STAND in state.game.legal_moves() else Move.DECLINE)


def store(
    state: TableState,
    stake: Stake | None = None,
    *,
    by: Bet | None = None,
    at: datetime | None = None,
) -> None:
    """Do what needs no one's decision, then save it all. At the end, pay and open the next round.

    `at` is when this happened, if that was a deadline: the next one runs from there.
    """
    if (
        state.betting
        and state.round.seated_bets
        and all(state.round.bet_of(seat.player_id) for seat in state.seated)
    ):
        deal(state)
    while (bet := state.bet_to_move) and bet.abandoned:
        stand_for_player(state)
    round_, now = state.round, timezone.now()
    ended = state.game if not state.betting and state.game and state.game.finished else None
    if ended:
        round_.state = Round.State.FINISHED
        round_.finished_at = now
        round_.dealer_cards = _codes(ended.dealer.hand.cards)
    else:
        round_.deadline = _deadline(state, at or now)
    mistakes = grading.grade(round_, ended) if ended else []
    with transaction.atomic():
        games.fix_rules(state.table.game)  # The game before the round, as the admin locks them.
        claim(round_)
        if by and (ended or not by.pk):
            seating.resume_sitting(state, by, now)
        for row in state.changed:
            row.save()
        state.changed.clear()
        if ended and len(round_.seated_bets) > 1:
            _lock_accounts(round_)
        if stake:
            _take(state, stake)
        if ended:
            _settle(state, ended, at or now)
        for mistake in mistakes:
            insert(mistake)


def outcome_cards(game: Game, seat: int) -> str:
    return ", ".join(_codes(hand.cards) for hand in game.players[seat].hands)


def _deadline(state: TableState, at: datetime) -> datetime | None:
    if not state.table.shared:
        return None
    if not state.betting:
        return state.round.deadline or at + timedelta(seconds=state.table.turn_seconds)
    if bets := state.round.seated_bets:
        return min(bet.placed_at for bet in bets) + BETTING_TIME
    return at + IDLE_TIME if state.seated else None


def _codes(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)


def _lock_accounts(round_: Round) -> None:
    """Always in the same order, or two tables with the same players could deadlock."""
    players = [bet.player_id for bet in round_.seated_bets]
    list(Account.objects.select_for_update().filter(pk__in=players).order_by("pk"))


def _take(state: TableState, stake: Stake) -> None:
    account = state.account_of(stake.bet.player_id)
    stake.bet.staked += stake.amount
    if stake.bet.pk:
        update(stake.bet, "staked")
    else:
        insert(stake.bet)
    ledger.transfer(account, stake.kind, stake.amount, bet=stake.bet)


def _settle(state: TableState, game: Game, at: datetime) -> None:
    round_ = state.round
    for seat, (bet, player) in enumerate(zip(round_.seated_bets, game.players, strict=True)):
        assert player.net is not None
        bet.cards = outcome_cards(game, seat)
        state.accounts[bet.player_id] = ledger.pay_out(bet, player.staked + player.net)
        update(bet, *_OUTCOME, *grading.COUNTS)
    state.previous = round_
    state.round = Round(table=round_.table, number=round_.number + 1)
    state.round.seated_bets = []
    state.round.deadline = _deadline(state, at)
    insert(state.round)
