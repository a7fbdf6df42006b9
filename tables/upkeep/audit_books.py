"""The audit of the money: every balance and running total against what it sums up."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

from django.db.models import Count, F, Max, Q, Sum

from tables.models import Account, Bet, Match, Player, Transfer
from tables.models.accounts import BANK_OPENING_BALANCE, STAKES, TO_BANK

from .progress import ProgressBar
from .withhold import withhold

KINDS = frozenset(Transfer.Kind.values)
OF_A_BET = (*STAKES, Transfer.Kind.PAYOUT, Transfer.Kind.REFUND)


def faults(progress: ProgressBar) -> Iterator[str]:
    """Amounts are in cents. Players go by number, so that no log comes to hold a name."""
    hidden = Account.objects.filter(entry__match__in=Match.objects.hiding_play())
    secret = set(hidden.values_list("pk", flat=True))
    for account, found in chain(_balances(progress), _running_totals(progress)):
        yield from withhold(f"Account {account}", found) if account in secret else found
    for pk in Player.objects.filter(account=None).values_list("pk", flat=True).iterator():
        yield f"Player {pk}: there is no account"
    held = int(Account.objects.in_euros().aggregate(held=Sum("balance", default=0))["held"])
    if (total := Transfer.objects.bank_balance() + held) != BANK_OPENING_BALANCE:
        yield f"Bank and players hold {total}, but the bank opened with {BANK_OPENING_BALANCE}"


def _balances(progress: ProgressBar) -> Iterator[tuple[int, Iterator[str]]]:
    columns = [f"transfers__{name}" for name in ("id", "kind", "amount", "balance_after", "bet")]
    rows = Account.objects.order_by("pk", "transfers__id").values_list(
        "pk", "balance", "closed", *columns
    )
    counted = progress.over(rows.iterator(), "Transfers", Transfer.objects.count())
    for (account, balance, closed), transfers in groupby(counted, itemgetter(0, 1, 2)):
        yield account, _balance(account, balance, closed, transfers)


def _balance(account: int, balance: int, closed: bool, transfers: Iterable[Any]) -> Iterator[str]:
    running = offset = 0
    for *_, pk, kind, amount, after, bet in transfers:
        if pk is None:
            continue
        running += -amount if kind in TO_BANK else amount
        # One wrong amount puts all later balances off by as much: that is one fault.
        if after - running not in (0, offset):
            yield f"Transfer {pk}: the balance after it is {after}, but should be {running}"
        offset = after - running
        if kind not in KINDS:
            yield f"Transfer {pk}: {kind!r} is no kind of transfer"
        elif (bet is None) == (kind in OF_A_BET):
            yield f"Transfer {pk}: a {kind} transfer {'with' if bet else 'without'} a bet"
    if balance != running:
        yield f"Account {account}: the balance is {balance}, but its transfers give {running}"
    if closed and balance:
        yield f"Account {account}: it is closed, but holds {balance}"


def _running_totals(progress: ProgressBar) -> Iterator[tuple[int, Iterator[str]]]:
    finished = Q(bets__result__in=[Bet.Result.WON, Bet.Result.LOST, Bet.Result.PUSH])
    staked, payout = F("bets__staked"), F("bets__payout")
    sums = {
        "rounds": Count("bets", filter=finished),
        "won": Count("bets", filter=Q(bets__result=Bet.Result.WON)),
        "lost": Count("bets", filter=Q(bets__result=Bet.Result.LOST)),
        "staked": Sum(staked, filter=finished, default=0),
        "net": Sum(payout - staked, filter=finished, default=0),
    }
    accounts = Account.objects.values("pk", "player", *sums).annotate(
        last=Max("bets__number", default=0),
        **{f"real_{name}": total for name, total in sums.items()},
    )
    for row in progress.over(accounts.iterator(), "Accounts", Account.objects.count()):
        yield row["pk"], _totals(row, sums)


def _totals(row: dict[str, Any], names: Iterable[str]) -> Iterator[str]:
    where, rounds = f"Account {row['pk']}", row["real_rounds"]
    for name in names:
        if row[name] != (real := row[f"real_{name}"]):
            yield f"{where}: its total {name!r} is {row[name]}, but its bets give {real}"
    if row["player"] and row["last"] != rounds:  # Bets in chips have no numbers.
        yield f"{where}: its {rounds} finished bets are numbered up to {row['last']}"
