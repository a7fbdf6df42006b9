"""Finding the game that a command names. The presets need no database."""

import contextlib
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import DatabaseError, connection
from django.utils import translation

from tables.coach.strategy import Strategy, work_out
from tables.engine import PRESETS, Rules
from tables.engine.rules import FIXED_ADDRESSES
from tables.models import HouseRules
from tables.models.games import PRESET_NAMES
from tables.models.strategies import strategy_for
from tables.names import name_key


def game_named(typed: str) -> HouseRules:
    """The game with this address or, failing that, with this name in any language."""
    if typed.lower() in FIXED_ADDRESSES:
        return _preset(typed.lower())
    games = _stored_games()
    taken = {game.slug for game in games}
    games += [_preset(slug) for slug in PRESETS if slug not in taken]
    found = (
        [game for game in games if game.slug == typed]
        or [game for game in games if game.slug == typed.lower()]
        or [game for game in games if _loosely(typed) in _spellings(game)]
    )
    if len(found) == 1:
        return found[0]
    problem = "Several games are called" if found else "There is no game"
    slugs = ", ".join(game.slug for game in found or games if found or not game.unlisted)
    raise CommandError(f"{problem} {typed!r}. Choose from: {slugs}.")


def _preset(slug: str) -> HouseRules:
    """As a new site has it."""
    limits = {"min_bet": 5_00, "max_bet": 5_00} if slug == "17-und-4" else {}
    return HouseRules(slug=slug, name=PRESET_NAMES[slug], **PRESETS[slug].to_json(), **limits)


def _stored_games() -> list[HouseRules]:
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return []
    with contextlib.suppress(DatabaseError):  # Not set up yet, so it has no house games.
        return list(HouseRules.objects.all())
    return []


def _spellings(game: HouseRules) -> set[str]:
    spellings = {_loosely(game.slug)}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            spellings.add(_loosely(str(game)))
    return spellings


def _loosely(name: str) -> str:
    return name_key(name).replace(" ", "").replace("-", "")


def strategy_of(rules: Rules) -> Strategy:
    """The stored one, or else a new one."""
    return strategy_for(rules) if rules in PRESETS.values() or _stored_games() else work_out(rules)
