"""The front page's list of games."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.coach import expected_return
from tables.core.faults import coach_may_fail
from tables.engine import Rules
from tables.felt import wording
from tables.felt.advice import percent
from tables.models import HouseRules


class GameLine(NamedTuple):
    game: HouseRules
    edge: str  # Empty if the coach failed.
    summary: str


def game_line(game: HouseRules) -> GameLine:
    """A game's line on the front page. A process works each edge out only once."""
    edge = ""
    with coach_may_fail():
        edge = percent(-expected_return(game.rules), 2).replace("-", "\N{MINUS SIGN}")
    moves = ", ".join(str(wording.MOVES[move]) for move in wording.moves_on_offer(game.rules))
    return GameLine(game, edge, f"{_what_sets_apart(game.rules)} · {moves}")


def _what_sets_apart(rules: Rules) -> str:
    if rules.has_shoe:
        return _("The cards can be counted")
    if rules.no_hole_card:
        return _("No hole card, as in Europe")
    return wording.headline_rules(rules)[0]


def warm_edges() -> None:
    """Works out the offered games' edges at the server's start, so that no visitor waits."""
    for game in HouseRules.objects.offered():
        game_line(game)
