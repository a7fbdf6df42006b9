"""The audit of the matches: equal chips, kept apart from euros, and the promised seeds."""

from collections.abc import Iterator

from django.db.models import F, Max, OuterRef, Q, Subquery, Sum

from tables.core.ranking import with_places
from tables.engine.cards import round_seed
from tables.models import Account, Bet, Entry, Match, Round, Table, Transfer
from tables.models.accounts import TOP_UP_BELOW

from .progress import ProgressBar


def faults(progress: ProgressBar) -> Iterator[str]:
    """No fault shows a seed, a bet or a number of chips."""
    yield from _owners()
    for match in progress.over(Match.objects.iterator(), "Matches", Match.objects.count()):
        for check in (_chips, _bets, _rounds_done, _seeds, _end, _scores, _computers):
            for fault in check(match):
                yield f"Match {match.pk}: {fault}"


def _owners() -> Iterator[str]:
    accounts = Account.objects.values_list("pk", flat=True)
    for pk in accounts.filter(player=None, entry=None):
        yield f"Account {pk}: it belongs to no player and to no entry in a match"
    for pk in accounts.filter(player__isnull=False, entry__isnull=False):
        yield f"Account {pk}: it holds both a player's euros and an entry's chips"


def _chips(match: Match) -> Iterator[str]:
    """Apart from its bets, an entry's account has one transfer: the starting chips."""
    received: dict[int | None, list[tuple[str, int]]] = {}
    transfers = Transfer.objects.filter(account__entry__match=match, bet=None)
    for account, kind, amount in transfers.values_list("account", "kind", "amount"):
        received.setdefault(account, []).append((kind, amount))
    for entry in match.entries.select_related("table"):
        if not (entry.account_id or entry.table):
            if match.started_at and not entry.removed:
                yield f"entry {entry.pk} has no chips and no table, though play has started"
        elif not (match.started_at and entry.table and entry.table.match_id == match.pk):
            yield f"entry {entry.pk} is not at a table of this match"
        elif received.get(entry.account_id) != [(Transfer.Kind.WELCOME, match.starting_balance)]:
            yield f"entry {entry.pk} did not get exactly the starting chips"


def _bets(match: Match) -> Iterator[str]:
    bets = match.bets.values_list("pk", flat=True)
    own = Q(account__entry__player=F("player"), account__entry__table=F("round__table"))
    for pk in bets.exclude(pk__in=bets.filter(own)):
        yield f"bet {pk} is not paid from its player's chips in this match"
    for pk in bets.filter(round__number__gt=match.rounds):
        yield f"bet {pk} comes after the last round"


def _rounds_done(match: Match) -> Iterator[str]:
    """The count follows the table's rounds until the player has finished or is removed."""
    rounds = Round.objects.filter(table=OuterRef("table")).order_by("-number")
    settled = match.bets.exclude(result="").values_list("player")
    last_bets = dict(settled.annotate(Max("round__number")))
    stood = set(match.bets.filter(abandoned=True).values_list("player", "round__number"))
    # An admin can lower the minimum bet after the match, but it was never above this.
    enough_to_bet = max(match.game.min_bet, TOP_UP_BELOW)
    entries = match.entries.select_related("account")
    for entry in entries.annotate(open_round=Subquery(rounds.values("number")[:1])):
        over = (entry.open_round or 1) - 1  # type: ignore[attr-defined]
        fewest = over if entry.playing else last_bets.get(entry.player_id, 0)
        if entry.removed or (entry.player_id, fewest) in stood:
            fewest -= 1  # A hand that a removal or the end stood need not count.
        if not fewest <= entry.rounds_done <= min(over, match.rounds):
            yield f"entry {entry.pk} has {entry.rounds_done} rounds done, unlike its table"
        elif entry.rounds_done == match.rounds and not entry.finished:
            yield f"entry {entry.pk} has played every round, but is not marked as finished"
        elif _stopped_early(entry) and entry.account and entry.account.balance >= enough_to_bet:
            yield f"entry {entry.pk} is wrongly marked as finished"


def _stopped_early(entry: Entry) -> bool:
    return entry.finished and entry.rounds_done < entry.match.rounds


def _seeds(match: Match) -> Iterator[str]:
    if not match.duplicate:
        return
    rounds = Round.objects.filter(table__match=match).exclude(state=Round.State.VOID)
    for pk, number, seed in rounds.values_list("pk", "number", "server_seed"):
        if seed != round_seed(match.seed, number):
            yield f"the server seed of round {pk} does not follow from the match's seed"
    dealt = match.bets.exclude(result=Bet.Result.VOID)  # A void one may be what was damaged.
    for bet in dealt.exclude(client_seed=match.client_seed):
        yield f"bet {bet.pk} does not have the host's client seed"


def _end(match: Match) -> Iterator[str]:
    if not match.ended_at:
        return
    for pk in match.bets.in_play().values_list("pk", flat=True):
        yield f"it has ended, but bet {pk} is still in play"
    for table in Table.objects.filter(match=match, closed=False):
        yield f"it has ended, but table {table.pk} still takes bets"


def _computers(match: Match) -> Iterator[str]:
    if match.host.computer:
        yield "its host is a computer player"
    entries = match.entries.exclude(player__computer="")
    if match.hides_play and entries.exists():
        yield "its pace-setter has played before the end"
    for entry in entries.exclude(skill_place=None):
        yield f"entry {entry.pk} is a computer player, but has a place for skill"


def _scores(match: Match) -> Iterator[str]:
    """The stored scores fit the bets and each other. Who gets a place depends on the release."""
    entries = list(match.entries.select_related("account"))
    if not match.ended_at:
        if any(entry.chips_place or entry.skill_place for entry in entries):
            yield "it has not ended, but has places"
        return
    first_bets = dict(match.bets.played_out().values_list("player").annotate(Sum("amount")))
    for entry in entries:
        if entry.first_bets != first_bets.get(entry.player_id, 0):
            yield f"the score of entry {entry.pk} does not fit its bets"
    by_chips = [entry for entry in entries if entry.chips_place]
    for place, entry in with_places(by_chips, key=lambda entry: -entry.chips):
        if entry.chips_place != place:
            yield f"the place of entry {entry.pk} does not fit its chips"
    by_skill = [entry for entry in entries if entry.skill_place]
    for place, entry in with_places(by_skill, key=lambda entry: entry.skill or 0):
        if entry.skill_place != place:
            yield f"the place of entry {entry.pk} does not fit its skill"
