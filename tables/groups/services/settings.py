"""Making a group, changing its settings, and deleting it."""

from django.db import IntegrityError, transaction
from django.utils import timezone

from tables.core import receipts
from tables.core.locking import (
    WriteConflict,
    lock_group_as_leader,
    lock_open_account,
    retry_on_conflict,
)
from tables.core.refusals import Code, Refused, check_choice, check_range
from tables.matches.services import lifecycle
from tables.models import Group, Match, Member, Player, Receipt
from tables.models.groups import TITLE_LENGTH, new_group_code, new_group_key

MOST_LED = 50  # Groups, by a player who wants to make another.


@retry_on_conflict
def create(leader: Player, name: str, kind: str, receipt_key: str = "") -> Group:
    """The same `receipt_key` gives the same group."""
    check_range("len(name)", len(name), 1, TITLE_LENGTH)
    check_choice("kind", kind, Group.Kind.values)
    if (receipt := Receipt.objects.find(receipt_key)) and receipt.group:
        return receipt.group
    with transaction.atomic():
        if not lock_open_account(leader):
            raise Refused(Code.ACCOUNT_CLOSED)
        group = Group(name=name, kind=kind)
        _save_with_code(group)
        if receipt_key:
            receipts.write(receipt_key, leader, group=group)
        if leader.memberships.leaders().count() >= MOST_LED:
            raise Refused(Code.TOO_MANY_GROUPS, most=MOST_LED)
        Member.objects.create(group=group, player=leader, leader_since=timezone.now())
    return group


def _save_with_code(group: Group) -> None:
    """Raises `WriteConflict` if another group has its code, so that the retry draws another."""
    try:
        with transaction.atomic():
            group.save()
    except IntegrityError:
        if Group.objects.filter(code=group.code).exists():
            raise WriteConflict from None
        raise


@transaction.atomic
def rename(group_id: int, leader: Player, name: str) -> None:
    check_range("len(name)", len(name), 1, TITLE_LENGTH)
    group = lock_group_as_leader(group_id, leader)
    group.name = name
    group.save(update_fields=["name"])


@transaction.atomic
def set_joining(group_id: int, leader: Player, is_open: bool) -> None:
    group = lock_group_as_leader(group_id, leader)
    group.joining_open = is_open
    group.save(update_fields=["joining_open"])


@retry_on_conflict
@transaction.atomic
def replace_link(group_id: int, leader: Player, link: str) -> None:
    """Gives the group a new link and code, unless this `link` has been replaced already."""
    group = lock_group_as_leader(group_id, leader)
    if group.link == link:
        group.key, group.code = new_group_key(), new_group_code()
        _save_with_code(group)


def delete(group: Group) -> None:
    """Ends its open matches first. All its matches stay in their players' histories."""
    lifecycle.end_now(Match.objects.filter(group=group))
    group.delete()
