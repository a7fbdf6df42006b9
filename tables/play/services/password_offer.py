"""When the table suggests a password to a player who has none."""

from tables.models import Player

ROUNDS_BEFORE_PASSWORD_OFFER = 10


def offer_password(player: Player, rounds_played: int) -> bool:
    """Whether to suggest a password now: once, and until the player's next round has ended."""
    if not player.needs_password or rounds_played < ROUNDS_BEFORE_PASSWORD_OFFER:
        return False
    if player.password_offered_after is None:
        player.password_offered_after = rounds_played
        player.save(update_fields=["password_offered_after"])
    return player.password_offered_after == rounds_played
