"""A match from its opening to its end.

A match has no background job. The first request after its deadline ends it.
"""

from datetime import timedelta
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from tables.core import receipts
from tables.core.locking import (
    WriteConflict,
    lock_group_as_leader,
    lock_match,
    lock_open_account,
    retry_on_conflict,
)
from tables.core.refusals import Code, Refused, check_choice, check_client_seed, check_range
from tables.games.services import house_rules, strategies
from tables.models import Entry, Group, HouseRules, Match, Player, Receipt, Round, Table
from tables.models.groups import MOST_MATCHES_A_SEASON, TITLE_LENGTH
from tables.models.matches import (
    CHIP,
    FEWEST_ROUNDS,
    MOST_CHIPS,
    MOST_COMPUTERS,
    MOST_ROUNDS,
    MatchQuerySet,
)
from tables.models.tables import TableQuerySet
from tables.play.services import deadlines

from . import chips_and_seats, ending, match_end

USUAL_CHIPS = 1000
USUAL_HOURS, MOST_HOURS = 24, 7 * 24
MOST_OPEN = 10  # For each host, besides one against the computer in each game.
MOST_SETTLED = 3  # Matches, by a page that lists them.
TIME_TO_START = timedelta(days=7)


@retry_on_conflict
def open_match(
    host: Player,
    game_id: int,
    *,
    mode: str,
    rounds: int,
    starting_balance: int = USUAL_CHIPS * CHIP,
    hours: int = USUAL_HOURS,
    host_plays: bool = True,
    computers: int = 0,
    bots: bool = False,
    level: str = "",
    group_id: int | None = None,
    name: str = "",
    receipt_key: str = "",
) -> Match:
    """Opens a match that waits for its players. The same `receipt_key` gives the same match."""
    check_range("len(name)", len(name), 0, TITLE_LENGTH)
    check_choice("mode", mode, Match.Mode.values)
    check_range("rounds", rounds, FEWEST_ROUNDS, MOST_ROUNDS)
    check_range("starting_balance", starting_balance, 1, MOST_CHIPS * CHIP)
    check_range("hours", hours, 1, MOST_HOURS)
    check_range("computers", computers, 0, MOST_COMPUTERS)
    if level:
        check_choice("level", level, Match.Level.values)
    if (receipt := Receipt.objects.find(receipt_key)) and receipt.match:
        return receipt.match
    game = HouseRules.objects.get(pk=game_id)
    strategies.prepare(game)
    with transaction.atomic():
        game = house_rules.lock_game(game)  # Its limits cannot change until the match has ended.
        _check_game(game, mode, starting_balance)
        house_rules.freeze_rules(game)
        if not lock_open_account(host):
            raise Refused(Code.ACCOUNT_CLOSED)
        match = Match(
            host=host,
            game=game,
            mode=mode,
            rounds=rounds,
            starting_balance=starting_balance,
            hours=hours,
            level=level,
            name=name,
            bots=bots,
            deadline=timezone.now() + TIME_TO_START,
        )
        match.computers = min(computers, match.most_computers)
        if group_id:
            _add_to_season(match, lock_group_as_leader(group_id, host))
        _insert(match)
        if receipt_key:
            receipts.write(receipt_key, host, match=match)
        if Match.objects.in_time().filter(host=host, level="").count() > MOST_OPEN:
            raise Refused(Code.TOO_MANY_MATCHES, most=MOST_OPEN)
        if host_plays:
            Entry.objects.create(match=match, player=host)
    return match


def _add_to_season(match: Match, group: Group) -> None:
    if (
        Match.objects.held().filter(group=group, season=group.season).count()
        >= MOST_MATCHES_A_SEASON
    ):
        raise Refused(Code.SEASON_FULL, most=MOST_MATCHES_A_SEASON)
    match.group, match.season = group, group.season


def _insert(match: Match) -> None:
    """Raises `WriteConflict` if an open match has its code, so that the retry draws another."""
    try:
        with transaction.atomic():
            match.save(force_insert=True)
    except IntegrityError:
        if Match.objects.open().filter(code=match.code).exists():
            raise WriteConflict from None
        raise


def _check_game(game: HouseRules, mode: str, starting_balance: int) -> None:
    if game.retired:
        raise Refused(Code.GAME_RETIRED)
    if starting_balance < game.min_bet:
        raise Refused(Code.TOO_FEW_CHIPS, limit=game.min_bet)
    if mode == Match.Mode.TABLE and game.rules.max_seats < 2:
        raise Refused(Code.BAD_TABLE_SIZE, most=game.rules.max_seats)


def load_and_settle(match_id: UUID, most_hands: int | None = None) -> Match:
    """Loads the match, and ends it if that is due. Raises `Match.DoesNotExist`.

    It stays open and overdue if another request is ending it, or more than `most_hands` are open.
    """
    matches = Match.objects.select_related("game", "host", "group")
    match = matches.get(pk=match_id)
    if match.ended_at:
        return match
    if match.overdue:
        if not ending.claim(match):
            return match
        ending.close_tables(match, most_hands)
    elif match.joining_open:
        return match
    elif not match.duplicate:
        deadlines.settle_overdue(Round.objects.filter(table__match=match))
    match_end.end_if_over(match_id)
    return matches.get(pk=match_id)


def settle_all(matches: MatchQuerySet) -> None:
    for match_id in list(matches.open().values_list("pk", flat=True)):
        load_and_settle(match_id)


def settle_some(matches: MatchQuerySet) -> None:
    """Settles a few of these matches, for a page that only lists them. Later requests go on."""
    due = Q(deadline__lte=timezone.now()) | Q(pk__in=Round.objects.overdue().values("table__match"))
    latest = matches.open().filter(due | ~Exists(_open_tables()) & Q(joining_open=False))
    for match_id in list(latest.order_by("-opened_at").values_list("pk", flat=True)[:MOST_SETTLED]):
        load_and_settle(match_id, most_hands=deadlines.MOST_SETTLED)


def _open_tables() -> TableQuerySet:
    return Table.objects.filter(match=OuterRef("pk"), closed=False)


def any_open(game: HouseRules) -> bool:
    of_game = Match.objects.open().filter(game=game)
    settle_all(of_game.filter(deadline__lte=timezone.now()))
    return of_game.exists()


def lock_as_host(match_id: UUID, player: Player) -> Match:
    match = lock_match(match_id)
    if match.host_id != player.pk:
        raise Refused(Code.HOST_ONLY)
    return match


@transaction.atomic
def start(
    match_id: UUID, host: Player, client_seed: str = "", computers: int | None = None
) -> None:
    """Seats the players and starts the time. Only the first Start counts.

    `computers` replaces the number that the match was opened with.
    """
    check_client_seed(client_seed)
    check_range("computers", computers or 0, 0, MOST_COMPUTERS)
    match = lock_as_host(match_id, host)
    if match.started_at:
        return
    if match.ended_at or match.overdue:
        raise Refused(Code.MATCH_OVER)
    if computers is not None:
        match.computers = min(computers, match.most_computers)
    entries = list(match.entries.filter(removed=False).select_related("player").order_by("pk"))
    if entries and not match.duplicate:
        entries += chips_and_seats.enter_computers(match, people=len(entries))
    if not match.duplicate and len(entries) < 2:
        raise Refused(Code.TOO_FEW_PLAYERS)
    match.started_at = timezone.now()
    match.deadline = match.started_at + timedelta(hours=match.hours)
    match.joining_open = match.duplicate
    match.client_seed = client_seed if match.duplicate else ""
    match.save(update_fields=["started_at", "deadline", "joining_open", "client_seed", "computers"])
    chips_and_seats.seat(match, entries)


def close_joining(match_id: UUID, host: Player) -> None:
    """Lets nobody else in, for good. A duplicate match then ends when all have finished."""
    with transaction.atomic():
        match = lock_as_host(match_id, host)
        if not match.started_at:
            raise Refused(Code.MATCH_NOT_STARTED)
        match.joining_open = False
        match.save(update_fields=["joining_open"])
    load_and_settle(match_id)


def end(match_id: UUID, host: Player) -> None:
    """Ends the match now, and open hands stand. Before the start, this calls it off."""
    if load_and_settle(match_id).host_id != host.pk:
        raise Refused(Code.HOST_ONLY)
    end_now(Match.objects.filter(pk=match_id))


def end_now(matches: MatchQuerySet) -> None:
    for match in list(matches.in_time()):
        now = timezone.now()  # With the claim in the same update, no poll takes the work over.
        if matches.in_time().filter(pk=match.pk).update(deadline=now, ending_since=now):
            ending.close_tables(match)
    settle_all(matches)
