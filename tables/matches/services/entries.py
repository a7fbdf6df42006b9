"""Who is in a match: joining, withdrawing, being removed and let back in, and the rematch."""

from contextlib import suppress
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from tables.core.faults import log_broken_round
from tables.core.locking import lock_match, lock_open_account, retry_on_conflict
from tables.core.refusals import Code, Refused
from tables.models import Entry, Match, Player
from tables.models.rounds import BrokenRound
from tables.play.services import advance, seating
from tables.play.services.commit import commit
from tables.play.services.table_state import TableState

from . import chips_and_seats, lifecycle


@transaction.atomic
def join(match_id: UUID, player: Player) -> None:
    """Gives the player an entry and, after the start, a table. Joining again changes nothing."""
    match = lock_match(match_id)
    if entry := match.entries.filter(player=player).first():
        if entry.removed:
            raise Refused(Code.REMOVED_FROM_MATCH)
        return
    if not match.admits(player.person_id):
        raise Refused(Code.MEMBERS_ONLY)
    if player.owner_id and not match.bots:
        raise Refused(Code.NO_BOTS_IN_MATCH)
    _check_one_entry(match, player)
    check_room(match, taken=match.entries.filter(removed=False).count())
    if not lock_open_account(player):
        raise Refused(Code.ACCOUNT_CLOSED)
    entry = Entry.objects.create(match=match, player=player)
    if match.started_at:
        chips_and_seats.seat(match, [entry])


def _check_one_entry(match: Match, player: Player) -> None:
    """In duplicate a player and their bots have one entry, or one could scout the others' cards."""
    if match.duplicate and match.bots:
        others = match.entries.of_person(player.person_id).exclude(player=player)
        if entry := others.exclude(removed=True, table=None).first():
            raise Refused(Code.ONE_ENTRY_WITH_BOTS, name=entry.player.name)


def check_room(match: Match, taken: int) -> None:
    if match.ended_at or match.overdue:
        raise Refused(Code.MATCH_OVER)
    if not match.joining_open:
        raise Refused(Code.JOINING_CLOSED)
    if taken >= match.places:
        raise Refused(Code.MATCH_FULL, most=match.places)


@transaction.atomic
def withdraw(match_id: UUID, player: Player, *, bots: bool = False) -> None:
    """Takes the player's entry back before the start, or else those of their bots.

    This is also how a host sits out.
    """
    match = lock_match(match_id)
    if match.started_at:
        raise Refused(Code.MATCH_STARTED)
    whose = {"player__owner": player} if bots else {"player": player}
    match.entries.filter(removed=False, **whose).delete()


@retry_on_conflict
@transaction.atomic
def remove(match_id: UUID, host: Player, entry_id: int) -> None:
    """Takes a player out of the match: their open hands stand, and they get no place."""
    match = lifecycle.lock_as_host(match_id, host)
    if match.ended_at:
        raise Refused(Code.MATCH_OVER)
    people = match.entries.filter(player__computer="")
    for entry in people.filter(pk=entry_id, removed=False).exclude(player=host):
        _take_out(entry)


@retry_on_conflict
@transaction.atomic
def readmit(match_id: UUID, host: Player, entry_id: int) -> None:
    """Undoes a removal. The player goes on with the chips that they had."""
    match = lifecycle.lock_as_host(match_id, host)
    if match.ended_at or match.overdue:
        raise Refused(Code.MATCH_OVER)
    if not (entry := match.entries.filter(pk=entry_id, removed=True).first()):
        return
    if not (lock_open_account(entry.player) and entry.player.is_active):
        raise Refused(Code.ACCOUNT_CLOSED)
    if not match.admits(entry.player.person_id):
        raise Refused(Code.NOT_A_MEMBER)
    _check_one_entry(match, entry.player)
    if match.entries.filter(removed=False).count() >= match.places:
        raise Refused(Code.MATCH_FULL, most=match.places)
    if entry.table_id:
        _put_back(TableState.load(entry.table_id), entry.player_id)
        return
    if match.started_at and not match.duplicate:  # The table has no seat for them.
        raise Refused(Code.MATCH_STARTED)
    Entry.objects.filter(pk=entry.pk).update(removed=False)
    if match.started_at:
        chips_and_seats.seat(match, [entry])


def withdraw_everywhere(player: Player) -> None:
    """Takes a suspended or deleted player out of the open matches that they have not finished."""
    open_matches = Match.objects.open()
    lifecycle.settle_all(open_matches.of(player))  # One may be over, though nobody has looked yet.
    for match_id in list(open_matches.of(player).values_list("pk", flat=True)):
        drop_out(match_id, player)
    # With no host to start or end it, a match takes nobody new and ends by itself.
    hosted = open_matches.filter(host=player)
    lifecycle.end_now(hosted.filter(started_at=None))
    hosted.update(joining_open=False)
    lifecycle.settle_all(hosted)


@retry_on_conflict
def rematch(match_id: UUID, player: Player) -> Match:
    """Opens a match with the same settings, or joins the one that another player has opened."""
    with transaction.atomic():
        match = lock_match(match_id)
        if not (match.ended_at and Match.objects.of(player).filter(pk=match_id).exists()):
            raise Refused(Code.NO_REMATCH)
        if not match.admits(player.pk):
            raise Refused(Code.MEMBERS_ONLY)
        if match.rematch is None or match.rematch.called_off:
            if is_superseded(match):
                raise Refused(Code.GROUP_HAS_NEWER_MATCH)
            match.rematch = _open_rematch(match, player)
            match.save(update_fields=["rematch"])
        elif match.host_id == player.pk and not match.group_id:
            # At one table, the earlier host takes over from whoever tapped first.
            Match.objects.open().filter(pk=match.rematch.pk, started_at=None).update(host=player)
    if match.entries.filter(player=player).exists():  # A host who sat out does so again.
        with suppress(Refused):  # Its page says why there is no place.
            join(match.rematch.pk, player)
    return match.rematch


def is_superseded(match: Match) -> bool:
    """Whether its group has a later match. Then it gets no rematch, or many could pile up."""
    later = Match.objects.held().filter(group=match.group_id, opened_at__gt=match.opened_at)
    return bool(match.group_id) and later.exists()


def _host_of_rematch(match: Match, player: Player) -> Player:
    """Whoever asks first, but in duplicate the earlier host, and in a group a leader.

    So a pupil cannot take over, and two members cannot collect points by themselves.
    """
    if not match.group:
        return match.host if match.duplicate and match.host.is_active else player
    members = match.group.members.leaders().filter(player__is_active=True).select_related("player")
    if not (leaders := [member.player for member in members]):
        raise Refused(Code.NO_LEADER)
    return next(each for each in (player, match.host, *leaders) if each in leaders)


def _open_rematch(match: Match, player: Player) -> Match:
    host = _host_of_rematch(match, player)
    try:
        return lifecycle.open_match(
            host,
            match.game_id,
            mode=match.mode,
            rounds=match.rounds,
            starting_balance=match.starting_balance,
            hours=match.hours,
            host_plays=False,
            computers=match.computers,
            bots=match.bots,
            group_id=match.group_id,
        )
    except Refused as refusal:
        if refusal.code is Code.TOO_MANY_MATCHES and host != player:
            raise Refused(Code.HOST_HAS_TOO_MANY_MATCHES) from refusal
        raise


@retry_on_conflict
@transaction.atomic
def drop_out(match_id: UUID, player: Player) -> None:
    """Takes the player out of the match, unless they have finished it."""
    match = lock_match(match_id)
    if not (match.ended_at or match.overdue):
        for entry in match.entries.filter(player=player, finished=False, removed=False):
            _take_out(entry)


def _take_out(entry: Entry) -> None:
    if not entry.table_id:
        Entry.objects.filter(pk=entry.pk).update(removed=True)
        return
    state = TableState.load(entry.table_id)  # From here on, the table's revision guards the entry.
    state.update(state.entries[entry.player_id], removed=True)
    if seat := state.seat_of(entry.player_id):
        seating.vacate(state, seat, timezone.now())
    if bet := state.round.bet_of(entry.player_id):
        state.update(bet, abandoned=True)
    _advance_and_commit(state)


def _put_back(state: TableState, player_id: int) -> None:
    entry = state.entries[player_id]
    state.update(entry, removed=False)
    if state.format.has_company:
        state.update(state.table.seats.get(player=player_id), left_at=None)
    if bet := state.round.bet_of(player_id):
        state.update(bet, abandoned=False)
    if entry.playing:
        state.update(entry, rounds_done=state.round.number - 1)
        state.update(state.table, closed=False)
    _advance_and_commit(state)


def _advance_and_commit(state: TableState) -> None:
    try:
        advance.to_next_decision(state)
    except BrokenRound as broken:  # Voiding it takes the table on from there.
        log_broken_round(broken)
    commit(state)
