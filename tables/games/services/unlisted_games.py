"""The games that players make from rules of their own."""

import secrets
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from tables.coach import expected_return
from tables.core.locking import lock_open_account
from tables.core.refusals import Code, Refused
from tables.engine import Rules
from tables.models import HouseRules, Player
from tables.models.games import columns_for

from . import strategies

MOST_A_DAY = 20
HIGHEST_RETURN = 0.005  # Beyond it, a table would be a way to print money.


def favours_player_too_much(rules: Rules) -> bool:
    return expected_return(rules) > HIGHEST_RETURN


def make(player: Player, rules: Rules) -> HouseRules:
    """Makes a game for rules that have none. It can take seconds: call it in no transaction."""
    if favours_player_too_much(rules):
        raise Refused(Code.RULES_FAVOUR_PLAYER)
    try:
        game = _create(player, rules)
    except (IntegrityError, Refused):
        if made_meanwhile := HouseRules.objects.for_rules(rules):
            return made_meanwhile
        raise
    strategies.prepare(game)
    return game


@transaction.atomic
def _create(player: Player, rules: Rules) -> HouseRules:
    # The lock keeps two requests of one player from both passing the limit.
    if not lock_open_account(player):
        raise Refused(Code.ACCOUNT_CLOSED)
    now = timezone.now()
    if player.games_made.filter(made_at__gt=now - timedelta(days=1)).count() >= MOST_A_DAY:
        raise Refused(Code.TOO_MANY_GAMES, most=MOST_A_DAY)
    slug = f"own-{secrets.token_hex(5)}"
    return HouseRules.objects.create(
        name=slug,
        slug=slug,
        unlisted=True,
        in_use=True,
        maker=player,
        made_at=now,
        **columns_for(rules),
    )
