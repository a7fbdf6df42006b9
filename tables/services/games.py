"""House rules: fixed from the first bet on."""

from tables.models import HouseRules
from tables.models.games import RULE_FIELDS

from .revisions import Overtaken


def fix_rules(game: HouseRules) -> None:
    """Mark the game as in use, unless an admin has changed its rules since they were read."""
    if game.in_use:
        return
    as_read = {field: getattr(game, field) for field in RULE_FIELDS}
    if not HouseRules.objects.filter(pk=game.pk, **as_read).update(in_use=True):
        raise Overtaken
