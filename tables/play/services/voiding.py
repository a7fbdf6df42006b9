"""Calling off open rounds: their stakes go back, and the table gets a fresh round and shoe."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from tables.core import ledger
from tables.core.locking import lock_match, retry_on_conflict, save_if_unchanged
from tables.core.refusals import Code, Refused
from tables.engine.replay import SHUFFLE_VERSIONS
from tables.engine.shoe import read_seen
from tables.models import Bet, Match, Round, Transfer
from tables.models.rounds import BrokenRound

from . import advance
from .commit import commit
from .table_state import TableState


@transaction.atomic
def void_open_rounds() -> int:
    """Voids the open rounds after a restore, and returns the number of their bets.

    Their seeds may have been shown since the backup was made.
    """
    # A void round counts as played in a match, so one that will never be dealt is left alone.
    no_deal = Q(table__match__mode=Match.Mode.DUPLICATE) | Q(table__closed=True)
    idle = Round.objects.open().filter(no_deal, table__match__isnull=False, bets=None)
    open_rounds = list(Round.objects.open().exclude(pk__in=idle).values_list("pk", flat=True))
    return sum(void(Round.objects.get(pk=pk)) for pk in open_rounds)


def broken_rounds() -> list[Round]:
    """The open rounds that cannot be replayed, or cannot be dealt from their shoe."""
    begun = Q(pk__in=Bet.objects.in_play().values("round")) | ~Q(
        state=Round.State.BETTING, moves="", marks={}, format_version__in=SHUFFLE_VERSIONS
    )
    rounds = Round.objects.open().select_related("table__game")
    return [
        *filter(_is_broken, rounds.filter(begun).prefetch_related("bets")),
        *filter(_has_broken_shoe, rounds.exclude(begun).exclude(seen="").iterator()),
    ]


@retry_on_conflict
def void_broken_round(round_id: UUID) -> None:
    """Voids the round only if it is broken, so that no admin can take back a winning hand."""
    round_ = next((each for each in broken_rounds() if each.pk == round_id), None)
    if round_ is None:
        raise Refused(Code.ROUND_NOT_BROKEN)
    void(round_)


def _is_broken(round_: Round) -> bool:
    try:
        round_.replay()
    except BrokenRound:
        return True
    return False


def _has_broken_shoe(round_: Round) -> bool:
    try:
        read_seen(round_.table.game.rules, round_.seen.split())
    except ValueError:
        return True
    return False


@transaction.atomic
def void(round_: Round) -> int:
    """Returns the round's stakes, opens the next round, and counts the bets returned.

    Raises `WriteConflict` if the round has changed meanwhile.
    """
    if round_.table.match_id:  # This may end the match, and a match is locked before its rounds.
        lock_match(round_.table.match_id)
    deadline = round_.deadline and timezone.now() + advance.IDLE_TIME
    round_.state, round_.deadline, round_.changed_at = Round.State.VOID, None, None
    save_if_unchanged(round_, ["state", "deadline", "changed_at"])
    bets = list(round_.bets.select_related("account").order_by("account_id"))
    for bet in bets:
        bet.result, bet.payout = Bet.Result.VOID, bet.staked
        bet.save(update_fields=["result", "payout"])
        if bet.account:
            refund = ledger.enter(bet.account, Transfer.Kind.REFUND, bet.staked, bet=bet)
            ledger.save(bet.account, refund, *ledger.empty_if_closed(bet.account))
    # From a full shoe: the void round's cards may have been shown, but no record holds them.
    following = Round.new(round_.table, round_.number + 1)
    following.changed_at = timezone.now() if deadline else None
    if deadline and round_.table.seats.filter(left_at=None).exists():  # It frees idle seats.
        following.deadline = deadline
    following.save(force_insert=True)
    if round_.table.match_id:  # The void round counts as played, and may have been the last.
        state = TableState(following)
        following.deadline = None
        advance.to_next_decision(state)
        commit(state)
    return sum(1 for bet in bets if bet.account)
