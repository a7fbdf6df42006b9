"""The table as one viewer sees it. Templates never get a Round, because it holds the seed."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from tables.core.faults import coach_may_fail
from tables.core.money import in_chips
from tables.engine import Move
from tables.felt import advice
from tables.felt.buttons import MoveButton, move_buttons
from tables.felt.chips import chip_stack
from tables.felt.computers import name_in_words
from tables.felt.layout import Felt, lay_out
from tables.models import Account, Bet, HouseRules, Player
from tables.play.formats import Format
from tables.play.services import bets_and_moves, grading
from tables.play.services.table_state import TableState

from . import company, computers, match_table
from .company import CompanyView
from .computers import ComputerChoice
from .controls import BetControls, KeyLegend, bet_controls, key_legend
from .match_table import MatchView
from .shoe import ShoeView, shoe_view
from .waiting import Waiting, no_more_bets, waiting_unseated, waiting_with_bet


class Phase(StrEnum):
    """The values of the `data-state` hook."""

    BETTING = "betting"
    PLAYING = "playing"
    WAITING = "waiting"
    GAME_OVER = "game-over"


@dataclass(frozen=True)
class DiscardsCommitment:
    """What *Fair* shows of the cards that have left the shoe in earlier rounds."""

    shoe: UUID | None
    count: int
    hash: str


class Bar(NamedTuple):
    """What the bar above the felt shows."""

    game: str
    balance: int | None
    round: int  # In a match,
    rounds: int  # and 0 elsewhere.
    has_roster: bool
    has_computers: bool  # The button that opens the choice of them.


class Fairness(NamedTuple):
    """What *Fair* shows."""

    commitment: str
    discards: DiscardsCommitment | None
    same_cards: bool
    match_id: UUID | None
    match_commitment: str
    takes_seed: bool
    client_seed: str
    seed_error: str
    round_to_verify: UUID | None


@dataclass
class TableView:
    table_id: UUID
    format: Format
    game: HouseRules
    round_id: UUID
    step: int
    commitment: str
    discards: DiscardsCommitment | None  # Only in a game with a shoe.
    felt: Felt
    shown_round_id: UUID | None  # The round whose cards are on the felt.
    can_review: bool  # That round has ended, and the viewer played in it and may see its seeds.
    between_rounds: bool  # Nobody has bet yet.
    account: Account | None  # A visitor has none, nor has one who only watches a match.
    match: MatchView | None
    company: CompanyView | None
    computers: ComputerChoice | None
    shoe: ShoeView | None  # None if every round is shuffled.
    phase: Phase = Phase.WAITING

    # The controls. `bet` and `waiting` come together for one who joins with the next round.
    moves: tuple[MoveButton, ...] = ()
    bet: BetControls | None = None
    waiting: Waiting | None = None

    @property
    def game_over(self) -> bool:
        return self.phase is Phase.GAME_OVER

    @property
    def bar(self) -> Bar:
        return Bar(
            game=str(self.game),
            balance=self.account.balance if self.account else None,
            round=self.match.round if self.match else 0,
            rounds=self.match.rounds if self.match else 0,
            has_roster=self.format.has_host and not (self.company and self.company.closed),
            has_computers=bool(self.computers) and not self.format.has_host,
        )

    @property
    def fairness(self) -> Fairness:
        return Fairness(
            commitment=self.commitment,
            discards=self.discards,
            same_cards=self.format.same_cards,
            match_id=self.match.id if self.match else None,
            match_commitment=self.match.commitment if self.match else "",
            takes_seed=self.bet is not None and not self.game_over,
            client_seed=self.bet.client_seed if self.bet else "",
            seed_error=self.bet.seed_error if self.bet else "",
            round_to_verify=self.shown_round_id if self.can_review else None,
        )

    @property
    def key_legend(self) -> KeyLegend:
        return key_legend(self.game.rules, hints=self.format.coach_speaks)


def table_view(state: TableState, viewer: Player | None) -> TableView:
    with in_chips(state.format.in_chips):
        return _table_view(state, viewer)


def _table_view(state: TableState, viewer: Player | None) -> TableView:
    viewer_id, shown = viewer.pk if viewer else None, state.shown
    own = shown.bet_of(viewer_id) if shown else None
    coming = computers.coming(state)
    view = TableView(
        table_id=state.table.pk,
        format=state.format,
        game=state.table.game,
        round_id=state.round.pk,
        step=state.round.step,
        commitment=state.round.commitment,
        discards=_discards(state),
        felt=_felt(state, own),
        shown_round_id=shown.pk if shown else None,
        can_review=own is not None and state.betting and not state.hides_play,
        between_rounds=not state.round.seated_bets,
        account=_account(state, viewer),
        match=match_table.match_view(state, viewer_id),
        company=company.company_view(state, viewer_id, coming)
        if state.format.has_company
        else None,
        computers=computers.computer_choice(state, viewer_id),
        shoe=shoe_view(state, viewer),
    )
    _add_controls(view, state, viewer, own)
    view.felt.empty_spot = view.waiting is None
    if viewer and own and state.format.coach_speaks:
        with coach_may_fail():
            _add_advice(view.felt, state, viewer, own)
    if own:
        view.felt.own_position = own.position
    elif not view.company:
        view.felt.own_position = state.table.computers // 2
    if view.company or view.felt.other_seats or coming:
        view.felt.other_seats = company.other_seats(state, view.felt, viewer_id, coming)
    if view.company:
        view.felt.timed_out = own is not None and company.timed_out(state, own)
        view.felt.bet_timed_out = bool(own) and match_table.bet_was_automatic(state, viewer_id)
        view.felt.invitation = (
            view.company.hosting
            and view.company.inviting
            and view.bet is not None
            and all(other.computer and not other.seat for other in view.felt.other_seats)
        )
        view.felt.new_host = company.new_host(state, viewer_id)
    return view


def _account(state: TableState, viewer: Player | None) -> Account | None:
    if not viewer:
        return None
    if state.format.in_chips and viewer.pk != state.owner_id and viewer.pk not in state.entries:
        return None
    return state.account_of(viewer.pk)


def _discards(state: TableState) -> DiscardsCommitment | None:
    if not state.keeps_shoe:
        return None
    return DiscardsCommitment(state.round.shoe, len(state.round.seen_cards), state.round.seen_hash)


def _felt(state: TableState, own: Bet | None) -> Felt:
    bets = state.shown.seated_bets if state.shown else []
    names = [
        _("You") if bet is own else name_in_words(str(bet.player), bet.computer) for bet in bets
    ]
    visible = state.engine.show_cards() if state.engine else None
    return lay_out(state.table.game.rules, visible, names, bets.index(own) if own else None)


def _add_controls(
    view: TableView, state: TableState, viewer: Player | None, own: Bet | None
) -> None:
    placed = state.round.bet_of(viewer.pk) if viewer else None
    if placed and placed is state.bet_to_move:
        _add_moves(view, state, placed)
    elif state.format.fixed_rounds and (not viewer or state.is_out(viewer.pk)):
        view.waiting = match_table.out_of_play(state, viewer.pk if viewer else None)
        if view.waiting.game_over:
            view.phase = Phase.GAME_OVER
    elif placed:
        view.waiting = waiting_with_bet(state, placed)
        view.felt.placed_bet = chip_stack(placed.amount)
    elif not (viewer and view.account and state.is_seated(viewer.pk)):
        view.waiting = waiting_unseated(state, viewer)
    elif not state.takes_bets:
        view.waiting = no_more_bets(state)
    else:
        view.bet = bet_controls(view.game, view.account, own, again=state.shown is not None)
        if not state.betting:
            view.waiting = Waiting(_("You join with the next round."))
        elif view.bet.top_up and view.account.balance < view.game.min_bet:
            view.phase = Phase.GAME_OVER
        else:
            view.phase = Phase.BETTING


def _add_moves(view: TableView, state: TableState, bet: Bet) -> None:
    assert bet.account
    options = state.options
    view.phase = Phase.PLAYING
    view.moves = move_buttons(options, bet.amount, bet.account.balance)
    if Move.INSURE in options:
        view.felt.insurance_cost = Move.INSURE.cost(bet.amount)
    elif view.felt.own and view.game.rules.has_hole_card:  # The dealer has peeked by now.
        view.felt.insurance_lost = view.felt.own.insurance
    elif view.felt.own:
        view.felt.insurance_open = view.felt.own.insurance


def _add_advice(felt: Felt, state: TableState, viewer: Player, own: Bet) -> None:
    if own is state.bet_to_move and bets_and_moves.values_are_shown(state, viewer):
        felt.hint = advice.hint(state.situation(), own.amount)
    if viewer.coach != Player.Coach.OFF and state.engine:
        decisions = grading.decisions_of(own, state.engine)
        if decisions and decisions[-1].cost:
            felt.correction = advice.correction(decisions[-1], own.amount)
