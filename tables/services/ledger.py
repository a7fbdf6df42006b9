"""The only code that changes a balance."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from tables.models import Account, Bet, Player, Transfer
from tables.models.accounts import STARTING_BALANCE, TOP_UP_BELOW
from tables.models.prepared import STAND_INS, Prepared, insert, update
from tables.money import format_money

from .errors import InsufficientFunds, Refused, Stale
from .revisions import Overtaken

_locked = Prepared(lambda: Account.objects.select_for_update().filter(pk=STAND_INS[0].int))


def lock_account(player_id: int) -> Account:
    return next(_locked(player_id))


def transfer(account: Account, kind: str, amount: int, **details: Any) -> None:
    """Move money between the bank and an account. Unless it is locked, it may be `Overtaken`."""
    entry = Transfer(account=account, kind=kind, amount=amount, **details)
    entry.balance_after = account.balance + entry.signed_amount
    if entry.balance_after < 0:
        raise InsufficientFunds(amount, account.balance)
    as_read, account.balance = account.balance, entry.balance_after
    if not update(account, "balance", balance=as_read):
        raise Overtaken
    insert(entry)


def pay_out(bet: Bet, payout: int) -> Account:
    """Enter a finished round in the player's account and, unsaved, on the bet."""
    account = lock_account(bet.player_id)
    bet.payout = payout
    bet.result = Bet.Result.of(bet.net)
    account.rounds += 1
    account.won += bet.net > 0
    account.lost += bet.net < 0
    account.staked += bet.staked
    account.net += bet.net
    update(account, "rounds", "won", "lost", "staked", "net")
    if payout:
        transfer(account, Transfer.Kind.PAYOUT, payout, bet=bet)
    bet.number, bet.balance_after = account.rounds, account.balance
    empty_if_closed(account)
    return account


def empty_if_closed(account: Account) -> None:
    if account.closed and account.balance:
        transfer(account, Transfer.Kind.CLOSING, account.balance)


def _lock_for_one_time(player: Player, key: UUID) -> Account:
    account = lock_account(player.pk)
    if Transfer.objects.filter(key=key).exists():
        raise Stale
    if account.closed:
        raise Refused(_("This account is closed."))
    return account


@transaction.atomic
def top_up(player: Player, key: UUID) -> None:
    """Start a new game: bring an account that has run dry back to the starting balance."""
    account = _lock_for_one_time(player, key)
    if account.balance >= TOP_UP_BELOW:
        raise Refused(
            _("A new game starts only when you have less than %(limit)s.")
            % {"limit": format_money(TOP_UP_BELOW, short=True)}
        )
    if player.bets.in_play().exists():
        raise Refused(_("You still have a stake in play. Finish that round first."))
    transfer(account, Transfer.Kind.TOP_UP, STARTING_BALANCE - account.balance, key=key)


@transaction.atomic
def adjust(player: Player, amount: int, *, reason: str, author: Player, key: UUID) -> None:
    """An admin's credit or, with a negative amount, debit."""
    if not amount:
        raise Refused(_("The amount must be more than zero."))
    kind = Transfer.Kind.CREDIT if amount > 0 else Transfer.Kind.DEBIT
    account = _lock_for_one_time(player, key)
    transfer(account, kind, abs(amount), reason=reason, author=author, key=key)
