"""Calling off the unfinished rounds of a restored site: their seeds may since have been shown."""

from django.db import transaction
from django.utils import timezone

from tables.models import Bet, Round, Transfer
from tables.models.rounds import OPEN_STATES

from . import ledger
from .revisions import claim
from .rounds import IDLE_TIME


@transaction.atomic
def void_open_rounds() -> int:
    """Give every table a fresh round, and say how many bets were returned."""
    returned = 0
    for pk in list(Round.objects.filter(state__in=OPEN_STATES).values_list("pk", flat=True)):
        round_ = Round.objects.get(pk=pk)
        deadline = round_.deadline and timezone.now() + IDLE_TIME
        round_.state, round_.deadline = Round.State.VOID, None
        claim(round_)
        for bet in round_.seated_bets:
            _refund(bet)
            returned += 1
        Round.objects.create(table_id=round_.table_id, number=round_.number + 1, deadline=deadline)
    return returned


def _refund(bet: Bet) -> None:
    account = ledger.lock_account(bet.player_id)
    bet.result, bet.payout = Bet.Result.VOID, bet.staked
    bet.save()
    ledger.transfer(account, Transfer.Kind.REFUND, bet.staked, bet=bet)
    ledger.empty_if_closed(account)
