"""What a player can press: the moves, the bet and New game."""

import uuid
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.core import ledger
from tables.core.money import format_number
from tables.engine import Rules
from tables.engine.rules import BET_STEP
from tables.felt import wording
from tables.felt.buttons import KEYS
from tables.models import Account, Bet, HouseRules, Transfer
from tables.models.accounts import STARTING_BALANCE

USUAL_BET = 5_00
CHIPS = (1, 5, 10, 25, 100)  # euros

KeyLegend = tuple[tuple[tuple[str, ...], str], ...]  # The keys, and what they do.


class Chip(NamedTuple):
    euros: int
    affordable: bool


class TopUp(NamedTuple):
    key: uuid.UUID  # So that the form counts once.
    amount: int


@dataclass
class BetControls:
    amount: str  # As the field shows it.
    fixed: bool
    again: bool
    chips: tuple[Chip, ...]
    top_up: TopUp | None = None
    stake_elsewhere: uuid.UUID | None = None  # The table where a round must end before a top-up.
    error: str = ""
    client_seed: str = ""
    seed_error: str = ""


def bet_controls(game: HouseRules, account: Account, last: Bet | None, again: bool) -> BetControls:
    most = min(game.max_bet, account.balance - account.balance % BET_STEP)
    fixed = game.min_bet == game.max_bet
    amount = max(game.min_bet, min(USUAL_BET, most))
    # The last bet stays even if it is now too high: one key must never stake another amount.
    # Only New game, a fresh start, replaces it.
    if last and not fixed and not _new_game_since(last, account):
        amount = last.amount
    chips = tuple(
        Chip(euros, affordable=euros * 100 <= most)
        for euros in CHIPS
        if game.min_bet <= euros * 100 <= game.max_bet
    )
    controls = BetControls(format_number(amount, short=True, grouped=False), fixed, again, chips)
    if account.player_id and ledger.has_run_dry(account):  # Chips are never topped up.
        if blocking := ledger.bet_that_blocks_top_up(account):
            controls.stake_elsewhere = blocking.round.table_id
        else:
            controls.top_up = TopUp(uuid.uuid4(), STARTING_BALANCE)
    return controls


def _new_game_since(bet: Bet, account: Account) -> bool:
    # Spares most rounds the query: a new game leaves exactly the starting balance.
    if bet.amount <= account.balance and account.balance != STARTING_BALANCE:
        return False
    top_ups = Transfer.objects.filter(account=bet.account_id, kind=Transfer.Kind.TOP_UP)
    return top_ups.filter(created_at__gte=bet.placed_at).exists()


def key_legend(rules: Rules, *, hints: bool) -> KeyLegend:
    moves = [
        (tuple(KEYS[move].split()), str(wording.MOVES[move]))
        for move in wording.moves_on_offer(rules)
    ]
    return (
        *moves,
        *([(("C",), _("Hint"))] if hints else []),
        (("W", _("Enter")), _("Next round")),
        (("X",), _("Leave the table")),
    )
