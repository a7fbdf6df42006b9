"""A player changes their name."""

from django.db import IntegrityError, transaction
from django.utils import formats, timezone

from tables.core import receipts
from tables.core.locking import lock_open_account
from tables.core.refusals import Code, Refused
from tables.core.sign_ups import check_name, check_name_is_distinct
from tables.models import FormerName, Match, Player, Receipt
from tables.models.former_names import RESERVED_FOR
from tables.names import name_key, name_order, name_shape, tidy_name

MOST_CHANGES = 3  # Within RESERVED_FOR, so that nobody holds more reserved names than this.


@transaction.atomic
def rename(player: Player, name: str, receipt_key: str) -> None:
    """Gives the player the new name and reserves the old one. A `receipt_key` counts once."""
    check_name(name)
    if not lock_open_account(player):
        raise Refused(Code.ACCOUNT_CLOSED)
    row = Player.objects.filter(pk=player.pk)
    old = row.values("name", "name_key", "name_shape").get()
    if old["name"] == tidy_name(name) or Receipt.objects.find(receipt_key):
        return
    check_may_rename(player)
    try:
        row.update(
            name=tidy_name(name),
            name_key=name_key(name),
            name_shape=name_shape(name),
            name_order=name_order(tidy_name(name)),
        )
    except IntegrityError:
        raise Refused(Code.NAME_IN_USE) from None
    check_name_is_distinct(name, owner=player)
    FormerName.objects.create(player=player, **old)
    receipts.write(receipt_key, player)


def check_may_rename(player: Player) -> None:
    if Match.objects.of(player).in_time().exists():
        raise Refused(Code.NAME_FIXED_IN_MATCH)
    changes = player.former_names.reserved().order_by("changed_at")
    if len(changes) >= MOST_CHANGES:
        again = timezone.localtime(changes[0].changed_at + RESERVED_FOR)
        raise Refused(
            Code.TOO_MANY_NAME_CHANGES,
            most=MOST_CHANGES,
            days=RESERVED_FOR.days,
            date=formats.date_format(again),
        )
