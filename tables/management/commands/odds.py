import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tables.coach import expected_return, insurance_value
from tables.coach.chart import strategy_chart, upcard_ranks
from tables.coach.notation import count_by_rank, parse_cards, spell_out
from tables.coach.values import check_ranks, odds
from tables.engine import PRESETS, Card, Rules
from tables.engine.cards import RANK_NAMES
from tables.management.games import game_named

KEY = "H hit, S stand, D double, P split, R surrender; a small letter: if you cannot"


class Command(BaseCommand):
    help = "Prints a game's house edge and strategy chart, or the value of each move with a hand."
    requires_system_checks = []  # The presets need no database.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "game", metavar="GAME", help=f"{', '.join(PRESETS)}, or any game's name"
        )
        parser.add_argument("--hand", help='the player\'s cards, such as "T 6", 10-6 or "B D"')
        parser.add_argument("--upcard", help="the dealer's open card")
        parser.add_argument(
            "--seen", default="", help='other cards that are out of the shoe, such as "5 5 K 12xT"'
        )
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(
        self, *args: Any, game: str, hand: str | None, upcard: str | None, **options: Any
    ) -> None:
        rules = game_named(game).rules
        try:
            seen = parse_cards(options["seen"])
            if hand is None and upcard is None:
                data, lines = _shoe(rules, seen) if seen else _game(rules)
            elif hand is None or upcard is None:
                raise ValueError('--hand and --upcard go together, as in --hand "T 6" --upcard T.')
            else:
                data, lines = _hand(rules, hand, upcard, seen)
        except ValueError as error:
            raise CommandError(error) from None
        self.stdout.write(
            json.dumps({"game": game, **data}) if options["json"] else "\n".join(lines)
        )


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


def _shoe(rules: Rules, seen: list[Card]) -> tuple[dict[str, Any], list[str]]:
    """With no chart, since that is for a full shoe."""
    check_ranks(rules, seen)
    value = expected_return(rules, seen)
    data = {"seen": count_by_rank(seen), "expected_return": value, "house_edge": -value}
    edge = f"House edge in the next round: {-value:.4%} (return {value:+.8f} per unit bet)"
    return data, [_seen_as_read(seen), edge]


def _seen_as_read(seen: list[Card]) -> str:
    counts = (f"{count} × {RANK_NAMES[rank]}" for rank, count in count_by_rank(seen).items())
    return f"Seen: {', '.join(counts)}."


def _hand(
    rules: Rules, hand: str, upcard: str, seen: list[Card]
) -> tuple[dict[str, Any], list[str]]:
    cards, upcards = parse_cards(hand), parse_cards(upcard)
    reading = f"Read as {spell_out(cards)} against {spell_out(upcards)}."
    if seen:
        reading += f" {_seen_as_read(seen)}"
    if len(upcards) != 1:
        raise ValueError(f"{reading} --upcard takes exactly one card.")
    try:
        check_ranks(rules, [*cards, *upcards, *seen])
        chances = odds(rules, cards, upcards[0], seen)
    except ValueError as error:
        raise ValueError(f"{reading} {error}") from None
    values = dict(sorted(chances.values, key=lambda pair: pair[1], reverse=True))
    data: dict[str, Any] = {
        "hand": [card.rank for card in cards],
        "upcard": upcards[0].rank,
        "values": values,
        "best": next(iter(values)),
        "bust": chances.bust,
        "dealer_bust": chances.dealer_bust,
    }
    lines = [reading, f"{' '.join(data['hand'])} against {data['upcard']}, per unit bet:"]
    for move, value in values.items():
        lines.append(f"  {move:<10} {value:+.8f}" + "  best" * (move is data["best"]))
    if rules.insurance and data["upcard"] == "A" and len(cards) == 2:
        data["insurance"] = insurance_value(rules, cards, seen)
        lines.append(f"Insuring is worth {data['insurance']:+.8f}.")
    if len(values) > 1:
        lines.append(f"A card busts this hand {chances.bust:.1%} of the time.")
    lines.append(f"The dealer busts {chances.dealer_bust:.1%} of the time.")
    if seen:
        data |= {"seen": count_by_rank(seen), "counts_discards": chances.counts_discards}
        if chances.counts_discards:
            lines.append("The cards might run out in this hand, so the discards are counted in.")
    return data, lines
