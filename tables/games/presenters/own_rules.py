"""What a set of rules comes to: its edge, and whether there can be a table for it."""

from dataclasses import dataclass

from tables.coach import expected_return
from tables.engine import Rules
from tables.felt.advice import percent
from tables.games.services.unlisted_games import favours_player_too_much
from tables.models import HouseRules


@dataclass(frozen=True)
class RulesVerdict:
    edge: str
    cents_per_100: float
    favours_player: bool
    game: HouseRules | None  # The one that has these rules already.
    no_table: bool


def verdict_on(rules: Rules) -> RulesVerdict:
    player_return = expected_return(rules)
    game = HouseRules.objects.for_rules(rules)
    return RulesVerdict(
        edge=percent(abs(player_return), 2),
        cents_per_100=abs(player_return) * 100_00,
        favours_player=player_return > 0,
        game=game,
        no_table=not game and favours_player_too_much(rules),
    )
