"""The offer of a rematch, on the page of a match that has ended."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from tables.models import Match, Player

WATCHED_FOR = timedelta(minutes=30)  # After the end. A tab that is left open then stops asking.


class RematchOffer(NamedTuple):
    host: str = ""  # Empty until someone has opened it.
    url: str = ""
    ended: bool = False
    watch: bool = False


def rematch_offer(match: Match, player: Player) -> RematchOffer | None:
    """The rematch as this player is offered it, or None if they took no part."""
    if not (match.ended_at and Match.objects.of(player).filter(pk=match.pk).exists()):
        return None
    if (rematch := match.rematch) and not rematch.called_off:
        return RematchOffer(str(rematch.host), rematch.get_absolute_url(), bool(rematch.ended_at))
    return RematchOffer(watch=timezone.now() < match.ended_at + WATCHED_FOR)
