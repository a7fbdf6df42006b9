"""The only code that changes a balance.

`enter` and `pay_out` work in memory, on an account as it was read. Saving it then fails with a
`WriteConflict` if another request has changed the account meanwhile.
"""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db import transaction

from tables.models import Account, Bet, Player, Transfer
from tables.models.accounts import STARTING_BALANCE, TOP_UP_BELOW

from .locking import retry_on_conflict, save_if_unchanged
from .refusals import Code, Refused, check_range

ACCOUNT_FIELDS = ("balance", "closed", "rounds", "won", "lost", "staked", "net")
PAYOUT_FIELDS = ("payout", "result", "number", "balance_after")  # What `pay_out` sets on a bet.
MAX_ADJUSTMENT = 1_000_000_00
MAX_REASON_LENGTH = 200


def enter(account: Account, kind: str, amount: int, **details: Any) -> Transfer:
    """Move money between the bank and an account."""
    transfer = Transfer(account=account, kind=kind, amount=amount, **details)
    transfer.balance_after = account.balance + transfer.signed_amount
    if transfer.balance_after < 0:
        raise Refused(Code.INSUFFICIENT_FUNDS, needed=amount, balance=account.balance)
    account.balance = transfer.balance_after
    return transfer


def pay_out(bet: Bet, payout: int) -> list[Transfer]:
    """Enter a finished round on the bet and in its account."""
    account = bet.account
    bet.payout = payout
    bet.result = Bet.Result.of(bet.net)
    if account is None:  # A computer player's, outside a match.
        return []
    account.rounds += 1
    account.won += bet.net > 0
    account.lost += bet.net < 0
    account.staked += bet.staked
    account.net += bet.net
    transfers = [enter(account, Transfer.Kind.PAYOUT, payout, bet=bet)] if payout else []
    bet.number = None if bet.match_id else account.rounds
    bet.balance_after = account.balance
    return transfers + empty_if_closed(account)


def empty_if_closed(account: Account) -> list[Transfer]:
    if account.closed and account.balance:
        return [enter(account, Transfer.Kind.CLOSING, account.balance)]
    return []


def save_accounts(accounts: Iterable[Account]) -> None:
    """Saves them in order of id, so that two tables with the same players cannot deadlock."""
    for account in sorted(accounts, key=lambda account: account.pk):
        save_if_unchanged(account, ACCOUNT_FIELDS)


@transaction.atomic
def save(account: Account, *transfers: Transfer) -> None:
    save_accounts([account])
    Transfer.objects.bulk_create(transfers)


def pay_starting_balance(account: Account) -> None:
    save(account, enter(account, Transfer.Kind.WELCOME, STARTING_BALANCE))


def has_run_dry(account: Account) -> bool:
    return account.balance < TOP_UP_BELOW


def bet_that_blocks_top_up(account: Account) -> Bet | None:
    """One of the player's bets in play, if any. Money parked in a round must not earn a top-up."""
    return Bet.objects.filter(player=account.player_id, account=account).in_play().first()


@retry_on_conflict
def top_up(player: Player, key: UUID) -> None:
    """Start a new game: bring an account that has run dry back to the starting balance."""
    account = _account_for_one_time(player, key)
    if not has_run_dry(account):
        raise Refused(Code.TOO_RICH_TO_TOP_UP, limit=TOP_UP_BELOW)
    if bet_that_blocks_top_up(account):
        raise Refused(Code.STAKE_IN_PLAY)
    amount = STARTING_BALANCE - account.balance
    save(account, enter(account, Transfer.Kind.TOP_UP, amount, key=key))


@retry_on_conflict
def adjust(player: Player, amount: int, *, reason: str, author: Player, key: UUID) -> None:
    """An admin's credit or, with a negative amount, debit."""
    if not amount:
        raise Refused(Code.ZERO_AMOUNT)
    check_range("amount", amount, -MAX_ADJUSTMENT, MAX_ADJUSTMENT)
    check_range("len(reason)", len(reason), 0, MAX_REASON_LENGTH)
    kind = Transfer.Kind.CREDIT if amount > 0 else Transfer.Kind.DEBIT
    account = _account_for_one_time(player, key)
    save(account, enter(account, kind, abs(amount), reason=reason, author=author, key=key))


def _account_for_one_time(player: Player, key: UUID) -> Account:
    account = Account.objects.get(player=player)
    if Transfer.objects.filter(key=key).exists():
        raise Refused(Code.STALE)
    if account.closed:
        raise Refused(Code.ACCOUNT_CLOSED)
    return account
