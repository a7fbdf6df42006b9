"""A group's members, as one of them sees them."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.utils import timezone

from tables.core import login_help
from tables.models import FormerName, Group, Member

NEWS_FOR = timedelta(days=14)


class MemberRow(NamedTuple):
    member: Member
    own: bool
    # Only for a leader:
    former_names: list[FormerName]
    can_demote: bool
    can_get_code: bool


class Renaming(NamedTuple):
    was: str
    now: str
    at: datetime


def member_rows(viewer: Member) -> list[MemberRow]:
    """The leaders, and then the others by name."""
    former_names = defaultdict(list)
    helped = set()
    if viewer.leader_since:
        for name in _name_changes(viewer.group):
            former_names[name.player_id].append(name)
        helped = set(login_help.helped_by(viewer.player).values_list("pk", flat=True))
    members = viewer.group.members.present().select_related("player")
    leaders = sum(bool(member.leader_since) for member in members)
    return [
        MemberRow(
            member,
            own=member == viewer,
            former_names=former_names[member.player_id],
            can_demote=leaders > 1 and viewer.may_demote(member),
            can_get_code=member.player_id in helped,
        )
        for member in sorted(
            members,
            key=lambda member: (not member.leader_since, member.player.name_order),
        )
    ]


def removed_members(group: Group) -> list[Member]:
    removed = group.members.filter(removed=True).select_related("player")
    return sorted(removed, key=lambda member: member.player.name_order)


def recent_renamings(group: Group) -> list[Renaming]:
    recent = _name_changes(group).filter(changed_at__gt=timezone.now() - NEWS_FOR)
    return [Renaming(*row) for row in recent.values_list("name", "player__name", "changed_at")]


def _name_changes(group: Group) -> QuerySet[FormerName]:
    """The names that members have given up since they joined, the latest first."""
    return FormerName.objects.filter(
        player__memberships__group=group,
        player__memberships__left_at=None,
        changed_at__gt=F("player__memberships__joined_at"),
    ).order_by("-changed_at")
