"""The offer of a rematch, on the page of a match that has ended."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from tables.matches.services.entries import is_superseded
from tables.models import Match, Player

WATCHED_FOR = timedelta(minutes=30)  # After the latest news. A tab left open then stops asking.


class RematchOffer(NamedTuple):
    host: str = ""  # Empty until someone has opened it.
    url: str = ""
    hosting: bool = False
    entered: bool = False
    started: bool = False
    ended: bool = False
    watch: bool = False
    version: str = ""  # Differs once the rematch is opened, called off or taken over.
    easier: str = ""  # Against the computer, the levels next to this match's.
    harder: str = ""


def rematch_offer(match: Match, player: Player) -> RematchOffer | None:
    """The rematch as this player is offered it, or None if they took no part."""
    if not (match.ended_at and Match.objects.of(player).filter(pk=match.pk).exists()):
        return None
    if not match.admits(player.pk):
        return None
    if match.level:
        levels = ["", *Match.Level.values, ""]
        index = levels.index(match.level)
        return RematchOffer(easier=levels[index - 1], harder=levels[index + 1])
    if not (rematch := match.rematch) or rematch.called_off:
        watch = timezone.now() < match.ended_at + WATCHED_FOR
        return None if is_superseded(match) else RematchOffer(watch=watch)
    return RematchOffer(
        host=str(rematch.host),
        url=rematch.get_absolute_url(),
        hosting=rematch.host_id == player.pk,
        entered=rematch.entries.filter(player=player, removed=False).exists(),
        started=bool(rematch.started_at),
        ended=bool(rematch.ended_at),
        watch=not rematch.started_at and timezone.now() < rematch.opened_at + WATCHED_FOR,
        version=f"{rematch.pk}-{rematch.host_id}",
    )
