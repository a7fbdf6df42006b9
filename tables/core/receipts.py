"""Receipts, or idempotency keys: noting that a form has been carried out."""

from django.db import IntegrityError, transaction

from tables.models import Match, Player, Receipt, Table

from .locking import WriteConflict


def write(key: str, player: Player, table: Table | None = None, match: Match | None = None) -> None:
    """Stores the key, or raises `WriteConflict` if it is there already.

    Call it in the transaction of the change: of two requests at once, one is then undone.
    """
    Receipt.objects.expired().delete()
    try:
        with transaction.atomic():
            Receipt.objects.create(key=key, player=player, table=table, match=match)
    except IntegrityError:
        raise WriteConflict from None
