"""Receipts, or idempotency keys: noting that a form has been carried out."""

from django.db import IntegrityError, transaction

from tables.models import Group, Match, Player, Receipt, Table

from .locking import WriteConflict


def write(key: str, player: Player, **result: Table | Match | Group) -> None:
    """Stores the key with what the form has made, or raises `WriteConflict` if it is there already.

    Call it in the transaction of the change: of two requests at once, one is then undone.
    """
    Receipt.objects.expired().delete()
    try:
        with transaction.atomic():
            Receipt.objects.create(key=key, player=player, **result)
    except IntegrityError:
        raise WriteConflict from None
