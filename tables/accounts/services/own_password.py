"""A player's own change of password."""

from django.db import transaction

from tables.core import receipts
from tables.models import Player


@transaction.atomic
def save(player: Player, receipt_key: str) -> None:
    """Store what `set_password` has set. Raises WriteConflict if the same form came first."""
    receipts.write(receipt_key, player)
    player.save(update_fields=["password"])
