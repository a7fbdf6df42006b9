import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.core.management.base import BaseCommand, CommandError, CommandParser

from tables.engine import PRESETS, Rules
from tables.games.forms import RulesForm
from tables.management.games import game_named, strategy_of
from tables.trainer.planner.forms import PlanForm, count_field
from tables.trainer.planner.presenters import words
from tables.trainer.planner.presenters.trip import COUNTS, Answer, answer_to

OPTIONS = {
    "bankroll": "the money that you bring (default: 1000)",
    "hours": "of play (default: 10)",
    "minimum": "the table's lowest bet (default: 10)",
    "maximum": "the table's highest bet (default: 50 minimums)",
    "players": "at the table, with you (default: 3)",
    "rounds": "an hour (default: by the number of players)",
    "bet": "a flat bet (default: the minimum)",
    "side": "the side bet that --pays is for: perfect-pairs, 21+3 or lucky-ladies",
    "pays": 'its payouts from the best hand down, such as "25 12 6"',
    "stake": "on a side bet (default: the minimum)",
}
STEP = re.compile(
    r"\s*([-+−]?\d{1,2})\s*[:=]\s*(\S+?)\s*(?:[,; ](?=\s*[-+−]?\d+\s*[:=])|[,;]?\s*$)"
)


class Command(BaseCommand):
    help = "Prints what a casino trip costs or earns, and the chance of going broke."
    requires_system_checks = []  # The presets need no database.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "game", metavar="GAME", help=f"{', '.join(PRESETS)}, or any game's name"
        )
        for name, meaning in OPTIONS.items():
            parser.add_argument(f"--{name}", default="", help=meaning)
        parser.add_argument(
            "--bets",
            default="",
            help='a bet from each true count up, such as --bets="-1:0, 0:10, 2:40"; 0 sits out',
        )
        parser.add_argument(
            "--rule", action="append", default=[], help="a change to the game, such as decks=2"
        )
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, game: str, **options: Any) -> None:
        rules = _changed(game_named(game).rules, options["rule"])
        form = PlanForm(options | _spread(options["bets"]), rules)
        _check(form)
        answer = answer_to(form.plan, strategy_of(rules))
        if options["json"]:
            self.stdout.write(json.dumps({"game": game, **_figures(answer)}))
        else:
            self.stdout.write("\n".join(_lines(answer)))


def _changed(rules: Rules, changes: Sequence[str]) -> Rules:
    values = RulesForm.query_for(rules)
    for name, _equals, value in (change.partition("=") for change in changes):
        if (name := name.strip().replace("-", "_")) not in values or not value:
            raise CommandError(f"--rule takes NAME=VALUE, with one of: {', '.join(values)}.")
        values[name] = value
    _check(form := RulesForm(values), "--rule ")
    return form.rules


def _spread(typed: str) -> dict[str, str]:
    """The form's fields. The lowest bet also holds below its count."""
    bets = {int(count.replace("−", "-")): bet for count, bet in STEP.findall(typed)}
    if STEP.sub("", typed).strip() or not bets.keys() <= {*COUNTS}:
        raise CommandError(
            f'--bets takes pairs such as "0:10, 2:40", for counts from {COUNTS[0]} to {COUNTS[-1]}.'
        )
    if len(bets) == 1:
        raise CommandError("--bets takes at least two counts. For a flat bet, use --bet.")
    lowest = {COUNTS[0]: bets[min(bets)]} if bets else {}
    return {count_field(count): bet for count, bet in (lowest | bets).items()}


def _check(form: forms.Form, prefix: str = "--") -> None:
    for name, errors in form.errors.items():
        option = "bets" if name == "betting" or name in map(count_field, COUNTS) else name
        raise CommandError(f"{prefix}{option}: {errors[0]}")


def _figures(answer: Answer) -> dict[str, object]:
    counting, suggestion = answer.counting, answer.suggestion
    return {
        "bets": answer.plan.bets,
        "rounds_an_hour": answer.plan.rounds_an_hour,
        "mean": answer.outlook.mean,
        "deviation": answer.outlook.deviation,
        "trip": answer.trip._asdict(),
        "counting": counting
        and counting._asdict() | {"lines": [each._asdict() for each in counting.lines]},
        "suggestion": suggestion and suggestion._asdict(),
        "sitting_out": answer.sitting_out and answer.sitting_out._asdict(),
        "side_bets": [line._asdict() for line in answer.side_bets],
    }


def _lines(answer: Answer) -> Iterator[str]:
    yield words.headline(answer)
    yield words.range_of_trips(answer)
    for label, figure in (words.chances(answer) | words.long_run(answer)).items():
        yield f"{label}: {figure}"
    yield ""
    yield from words.advice(answer)
    if answer.counting:
        yield ""
        for row in [("True count", "Rounds", "Your edge", "Bet"), *words.count_table(answer)]:
            yield "".join(f"{cell:>11}" for cell in row)
    if answer.side_bets:
        yield f"\n{'Side bet':<34}{'House edge':>11}{'An hour':>10}"
        for title, pays, edge, an_hour, _own in words.side_bet_table(answer):
            yield f"{title:<14}{pays:<20}{edge:>11}{an_hour:>10}"
    yield f"\n{words.assumptions(answer)}"
