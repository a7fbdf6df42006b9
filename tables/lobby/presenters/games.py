"""The games on offer: Blackjack and 17+4, each with its variants, and every game's house edge."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.coach import expected_return
from tables.core.faults import coach_may_fail
from tables.engine import PRESETS
from tables.felt.advice import percent
from tables.games.presenters.choice import main_games
from tables.models import HouseRules
from tables.models.game_names import name_from_rules

PRESET_LINES = {
    PRESETS["casino"]: gettext_lazy("Six decks and every move"),
    PRESETS["classic"]: gettext_lazy("The simplest: take a card, or stop"),
    PRESETS["shoe"]: gettext_lazy("Seldom shuffled, so cards can be counted"),
    PRESETS["european"]: gettext_lazy("The dealer’s second card comes last"),
    PRESETS["17-und-4"]: gettext_lazy("52 cards, and the bank wins a tie"),
    PRESETS["skat"]: gettext_lazy("32 cards: jack 2, queen 3, king 4"),
}


class Variant(NamedTuple):
    game: HouseRules
    line: str


class MainGame(NamedTuple):
    name: str
    game: HouseRules
    variants: list[Variant]  # The main game itself comes first.


def with_variants(games: Sequence[HouseRules]) -> list[MainGame]:
    """Sorts the games, a player's own among them, under Blackjack and 17+4."""
    found = []
    for main in main_games([game for game in games if not game.unlisted]):
        is_blackjack = main.rules.is_blackjack
        others = [g for g in games if g != main and g.rules.is_blackjack == is_blackjack]
        variants = [Variant(game, what_sets_apart(game)) for game in (main, *others)]
        found.append(MainGame(_("Blackjack") if is_blackjack else "17+4", main, variants))
    return found


def what_sets_apart(game: HouseRules) -> str:
    if game.unlisted:  # Its name lists its rules already.
        return _("Your own rules")
    return str(PRESET_LINES.get(game.rules) or name_from_rules(game.rules))


def house_edge(game: HouseRules) -> str:
    """The edge in percent, or nothing if the coach fails. A process works it out only once."""
    with coach_may_fail():
        return percent(-expected_return(game.rules), 2).replace("-", "\N{MINUS SIGN}")
    return ""


def warm_edges() -> None:
    """Works out the offered games' edges at the server's start, so that no visitor waits."""
    for game in HouseRules.objects.offered():
        house_edge(game)
