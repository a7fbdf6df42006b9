"""Which matches count: striking one out, and starting a new season."""

from uuid import UUID

from django.db import transaction

from tables.core.locking import lock_group_as_leader
from tables.core.refusals import Code, Refused
from tables.matches.services import lifecycle
from tables.models import Match, Player


@transaction.atomic
def set_struck_out(group_id: int, leader: Player, match_id: UUID, struck_out: bool) -> None:
    """Only in the current season, so that an earlier one keeps its champions."""
    group = lock_group_as_leader(group_id, leader)
    match = group.matches.filter(pk=match_id, season=group.season, ended_at__isnull=False)
    if not match.update(struck_out=struck_out):
        raise Refused(Code.CANNOT_STRIKE_OUT)


def end_season(group_id: int, leader: Player, season: int) -> None:
    """Starts the season after this one, unless that has been done. Waiting matches move along."""
    matches = Match.objects.filter(group=group_id, season=season)
    lifecycle.settle_all(matches)
    with transaction.atomic():
        group = lock_group_as_leader(group_id, leader)
        if group.season != season:
            return
        matches.open().filter(started_at=None).update(season=season + 1)
        if matches.open().exists():
            raise Refused(Code.SEASON_IN_PLAY)
        if not matches.counted().exists():
            raise Refused(Code.SEASON_EMPTY)
        group.season += 1
        group.save(update_fields=["season"])
