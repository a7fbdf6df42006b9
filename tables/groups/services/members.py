"""Who is in a group, and who leads it."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone

from tables.core.locking import lock_group, lock_group_as_leader, lock_open_account
from tables.core.refusals import Code, Refused
from tables.matches.services import entries
from tables.models import Entry, Group, Match, Member, Player
from tables.models.groups import MOST_MEMBERS


@transaction.atomic
def join(group_id: int, player: Player) -> None:
    """Joining again changes nothing. Someone who has left comes back with their points."""
    if not lock_open_account(player):
        raise Refused(Code.ACCOUNT_CLOSED)
    group = lock_group(group_id)
    if not group.members.present().filter(player=player).exists():
        check_may_join(group, player.pk)
        group.members.update_or_create(player=player, defaults={"left_at": None})


def check_may_join(group: Group, player_id: int | None) -> None:
    if group.members.filter(player=player_id or 0, removed=True).exists():
        raise Refused(Code.REMOVED_FROM_GROUP)
    if not group.joining_open:
        raise Refused(Code.GROUP_CLOSED)
    _check_room(group)


def _check_room(group: Group) -> None:
    if group.members.present().count() >= MOST_MEMBERS:
        raise Refused(Code.GROUP_FULL, most=MOST_MEMBERS)


def leave(group_id: int, player: Player) -> None:
    """The player's points stay, and they may finish a match that has begun."""
    with transaction.atomic():
        group = lock_group(group_id)
        if member := group.members.leaders().filter(player=player).first():
            _end_leadership(group, member)
        group.members.present().filter(player=player).update(left_at=timezone.now())
    for match in Match.objects.open().filter(group=group, started_at=None):
        with suppress(Refused):  # It has just started.
            _withdraw(match, player)


def _withdraw(match: Match, player: Player) -> None:
    entries.withdraw(match.pk, player)
    entries.withdraw(match.pk, player, bots=True)


def remove(group_id: int, leader: Player, member_id: int) -> None:
    """Takes a member out of the group, and out of its matches that they have not finished."""
    with transaction.atomic():
        group = lock_group_as_leader(group_id, leader)
        member = _member(group, member_id)
        if member.leader_since:
            raise Refused(Code.IS_A_LEADER)
        member.removed, member.left_at = True, member.left_at or timezone.now()
        member.save()
    for match in Match.objects.open().filter(group=group):
        with suppress(Refused):  # Before the start, this leaves them free to join if readmitted.
            _withdraw(match, member.player)
        for player in (member.player, *member.player.bots.all()):
            entries.drop_out(match.pk, player)


def readmit(group_id: int, leader: Player, member_id: int) -> None:
    """Undoes a removal, also in the group's open matches."""
    with transaction.atomic():
        group = lock_group_as_leader(group_id, leader)
        member = _member(group, member_id)
        if not member.removed:
            return
        _check_room(group)
        member.removed, member.left_at = False, None
        member.save()
    theirs = Entry.objects.of_person(member.player_id)
    for entry in theirs.filter(match__group=group, match__ended_at=None):
        with suppress(Refused):  # Its time is up, or its places are taken.
            entries.readmit(entry.match_id, entry.match.host, entry.pk)


@transaction.atomic
def promote(group_id: int, leader: Player, member_id: int) -> None:
    make_leader(_member(lock_group_as_leader(group_id, leader), member_id))


def make_leader(member: Member) -> None:
    """Call it with the group locked."""
    if member.left_at:
        raise Refused(Code.NOT_A_MEMBER)
    member.leader_since = member.leader_since or timezone.now()
    member.save()


@transaction.atomic
def demote(group_id: int, player: Player, member_id: int) -> None:
    """Makes a leader a plain member again. That may be the player themselves."""
    group = lock_group(group_id)
    member = _member(group, member_id)
    if member.leader_since:
        own = group.members.leaders().filter(player=player).first()
        if not (own and own.may_demote(member)):
            raise Refused(Code.EARLIER_LEADER if own else Code.LEADERS_ONLY)
        _end_leadership(group, member)


def _member(group: Group, member_id: int) -> Member:
    if member := group.members.filter(pk=member_id).first():
        return member
    raise Refused(Code.NOT_A_MEMBER)


def _end_leadership(group: Group, member: Member) -> None:
    """Hands the matches that this leader hosts to the longest-serving other one."""
    if not (successor := group.members.leaders().exclude(pk=member.pk).first()):
        raise Refused(Code.LAST_LEADER)
    member.leader_since = None
    member.save()
    Match.objects.open().filter(group=group, host=member.player_id).update(host=successor.player_id)


def forget(player: Player) -> None:
    """Erases a deleted player's memberships, in the caller's transaction.

    A club that is left without a leader goes to its longest-standing member. A class waits for an
    admin to name one, since a pupil must not get to see the others' progress.
    """
    for group_id in player.memberships.order_by("group").values_list("group", flat=True):
        group = lock_group(group_id)
        group.members.filter(player=player).delete()
        others = group.members.present().order_by("-player__is_active", "joined_at", "pk")
        if not (successor := others.first()):
            group.delete()
        elif not (group.is_class or group.members.leaders().exists()):
            make_leader(successor)
