"""House rules: fixed from the first bet on."""

import uuid

from tables.models import HouseRules, Round
from tables.models.games import RULE_FIELDS
from tables.models.rounds import new_server_seed

from .revisions import Overtaken


def fix_rules(game: HouseRules) -> None:
    """Mark the game as in use, unless an admin has changed its rules since they were read."""
    if game.in_use:
        return
    as_read = {field: getattr(game, field) for field in RULE_FIELDS}
    if not HouseRules.objects.filter(pk=game.pk, **as_read).update(in_use=True):
        raise Overtaken


def outdate_tables(game: HouseRules) -> None:
    """After a change of rules, so that no bet is taken from a page that showed the old ones."""
    for round_id in list(
        Round.objects.filter(table__game=game, bets=None).values_list("pk", flat=True)
    ):
        Round.objects.filter(pk=round_id).update(id=uuid.uuid4(), server_seed=new_server_seed())
