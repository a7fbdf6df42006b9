import contextlib
import json
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection
from django.utils import translation

from tables.coach import expected_return, insurance_value
from tables.coach.chart import strategy_chart, upcard_ranks
from tables.coach.drills import unsplit
from tables.coach.notation import parse_cards, spell_out
from tables.coach.values import odds
from tables.engine import PRESETS, Rules
from tables.models import HouseRules
from tables.models.games import PRESET_NAMES
from tables.names import name_key

KEY = "H hit, S stand, D double, P split, R surrender; a small letter: if you cannot"


class Command(BaseCommand):
    help = "Prints a game's house edge and strategy chart, or the value of each move with a hand."
    requires_system_checks = []  # The presets need no database.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "game", metavar="GAME", help="17-und-4, classic, casino, or any game's name"
        )
        parser.add_argument("--hand", help='the player\'s cards, such as "T 6", 10-6 or "B D"')
        parser.add_argument("--upcard", help="the dealer's open card")
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(
        self, *args: Any, game: str, hand: str | None, upcard: str | None, **options: Any
    ) -> None:
        rules = _rules(game)
        if hand is None and upcard is None:
            data, lines = _game(rules)
        elif hand is None or upcard is None:
            raise CommandError('--hand and --upcard go together, as in --hand "T 6" --upcard T.')
        else:
            try:
                data, lines = _hand(rules, hand, upcard)
            except ValueError as error:
                raise CommandError(error) from None
        self.stdout.write(
            json.dumps({"game": game, **data}) if options["json"] else "\n".join(lines)
        )


def _rules(typed: str) -> Rules:
    """The game with this address or, failing that, with this name in any language."""
    if typed.lower() in PRESETS:
        return PRESETS[typed.lower()]
    games = [HouseRules(slug=slug, name=name) for slug, name in PRESET_NAMES.items()]
    if connection.vendor != "sqlite" or Path(connection.settings_dict["NAME"]).exists():
        with contextlib.suppress(DatabaseError):  # Not set up yet, so it has no house games.
            games = list(HouseRules.objects.all())
    found = (
        [game for game in games if game.slug == typed]
        or [game for game in games if game.slug == typed.lower()]
        or [game for game in games if _loosely(typed) in _spellings(game)]
    )
    if len(found) == 1:
        return PRESETS.get(found[0].slug) or found[0].rules
    problem = "Several games are called" if found else "There is no game"
    slugs = ", ".join(game.slug for game in found or games if found or not game.unlisted)
    raise CommandError(f"{problem} {typed!r}. Choose from: {slugs}.")


def _spellings(game: HouseRules) -> set[str]:
    spellings = {_loosely(game.slug)}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            spellings.add(_loosely(str(game)))
    return spellings


def _loosely(name: str) -> str:
    return name_key(name).replace(" ", "").replace("-", "")


def _game(rules: Rules) -> tuple[dict[str, Any], list[str]]:
    value = expected_return(rules)
    chart = {
        kind: {hand: [cell.code for cell in row] for hand, row in rows.items()}
        for kind, rows in strategy_chart(rules).items()
    }
    upcards = [rank.replace("T", "10") for rank in upcard_ranks(rules)]
    lines = [f"House edge under best play: {-value:.4%} (return {value:+.8f} per unit bet)"]
    for kind, rows in chart.items():
        lines.append("")
        for label, codes in {kind: upcards, **rows}.items():
            lines.append(f"{label:>4}  " + " ".join(f"{code:<2}" for code in codes).rstrip())
    data = {"expected_return": value, "house_edge": -value, "upcards": upcards, "chart": chart}
    return data, [*lines, "", KEY]


def _hand(rules: Rules, hand: str, upcard: str) -> tuple[dict[str, Any], list[str]]:
    cards, upcards = parse_cards(hand), parse_cards(upcard)
    reading = f"Read as {spell_out(cards)} against {spell_out(upcards)}."
    if len(upcards) != 1:
        raise ValueError(f"{reading} --upcard takes exactly one card.")
    try:
        situation, chances = unsplit(rules, cards, *upcards), odds(rules, cards, *upcards)
    except ValueError as error:
        raise ValueError(f"{reading} {error}") from None
    data: dict[str, Any] = {
        "hand": [card.rank for card in cards],
        "upcard": situation.upcard.rank,
        "values": situation.values(),
        "best": situation.best,
        "bust": chances.bust,
        "dealer_bust": chances.dealer_bust,
    }
    lines = [reading, f"{' '.join(data['hand'])} against {data['upcard']}, per unit bet:"]
    for move, value in data["values"].items():
        lines.append(f"  {move:<10} {value:+.8f}" + "  best" * (move is situation.best))
    if rules.insurance and data["upcard"] == "A" and len(cards) == 2:
        data["insurance"] = insurance_value(rules, cards)
        lines.append(f"Insuring is worth {data['insurance']:+.8f}.")
    if len(data["values"]) > 1:
        lines.append(f"A card busts this hand {chances.bust:.1%} of the time.")
    lines.append(f"The dealer busts {chances.dealer_bust:.1%} of the time.")
    return data, lines
