import json
from collections.abc import Iterator
from glob import glob
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from tables.bots import arena
from tables.bots.arena import Result
from tables.bots.arena_rounds import Race
from tables.bots.built_in import BUILT_IN
from tables.core.money import format_money
from tables.core.ranking import with_places
from tables.engine import PRESETS
from tables.felt.advice import split_result
from tables.felt.mistakes import mistake_text
from tables.management.games import game_named, strategy_of
from tables.management.options import number_of_rounds

MISTAKES_LISTED = 3
LINES_SHOWN_OF_A_SINGLE_FILE = 20  # Of what it prints. Among several files, each gets one.
NO_SANDBOX = (
    "This is no sandbox: a bot's file can do whatever you can. Run only code that you trust."
)


class Command(BaseCommand):
    help = f"Races bots on the same cards, and ranks them by skill. {NO_SANDBOX}"
    requires_system_checks = []  # The presets need no database.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "game", metavar="GAME", help=f"{', '.join(PRESETS)}, or any game's name"
        )
        parser.add_argument(
            "bots", metavar="BOT", nargs="+", help=f"a Python file, or one of {', '.join(BUILT_IN)}"
        )
        parser.add_argument("--rounds", default=5000, help="for each bot (default: %(default)s)")
        parser.add_argument("--seed", default="arena", help="any text; another deals other cards")
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, game: str, bots: list[str], **options: Any) -> None:
        rounds, table = number_of_rounds(options["rounds"]), game_named(game)
        # Windows' shells pass *.py on as it is.
        bots = [file for bot in bots for file in ("*" in bot and sorted(glob(bot))) or [bot]]  # noqa: PTH207
        seed = options["seed"].encode(errors="replace").decode()
        race = Race(
            table.rules, strategy_of(table.rules), table.min_bet, table.max_bet, rounds, seed
        )
        with tqdm(total=rounds * len(bots), unit=" rounds", leave=False, disable=None) as bar:

            def show(done: int, playing: list[str]) -> None:
                bar.set_postfix_str(", ".join(playing), refresh=False)  # A slow bot is seen.
                bar.update(done - bar.n)

            results = arena.run(bots, race, show)
        if options["json"]:
            self.stdout.write(json.dumps({"bots": [_figures(result) for result in results]}))
        else:
            self.stdout.write(f"{table}, {rounds:,} rounds each, seed {seed!r}. {NO_SANDBOX}\n\n")
            self.stdout.write("\n".join(_lines(results, race)))
        most_lines = LINES_SHOWN_OF_A_SINGLE_FILE if len(set(bots) - set(BUILT_IN)) == 1 else 1
        for report in (result.report for result in results):
            if lines := report.printed.strip().splitlines()[:most_lines]:
                shown = "\n  ".join(map(repr, lines))
                self.stderr.write(f"{report.printed_at}: it printed, first of all:\n  {shown}")
        if failed := sum(bool(result.report.error) for result in results):
            raise CommandError(f"{failed} of {len(results)} bots failed.")


def _figures(result: Result) -> dict[str, object]:
    return {
        "name": result.name,
        "rounds": result.tally.rounds,
        "net": result.tally.net,
        "skill": result.skill,
        "error": result.report.error,
    }


def _lines(results: list[Result], race: Race) -> Iterator[str]:
    names = [result.name for result in results]
    placed = with_places(
        [each for each in results if not each.report.error], lambda each: each.skill
    )
    # Two pupils' files may have the same name, in folders of their own.
    labels = [each.source if names.count(each.name) > 1 else each.name for _place, each in placed]
    width = max(map(len, ["Bot", *labels]))
    if placed:
        yield _row("", "Bot".ljust(width), "Skill", "Result", "= Edge", "+ Mistakes", "+ Luck")
        for (place, result), label in zip(placed, labels, strict=True):
            tally, edge = result.tally, race.strategy.expected_return
            parts = split_result(tally.net, tally.first_bets, tally.cost, edge).values()
            amounts = (format_money(each, signed=True) for each in (tally.net, *parts))
            yield _row(str(place), label.ljust(width), f"{result.skill:.2%}", *amounts)
        yield "\nSkill is what mistakes cost, as a share of the bet: 0 is flawless."
    for (_place, result), label in zip(placed, labels, strict=True):
        dearest = sorted(result.report.mistakes.items(), key=lambda item: -item[1][1])
        if dearest:
            yield f"\nThe dearest mistakes of {label}:"
        for kind, (times, cents) in dearest[:MISTAKES_LISTED]:
            yield f"  {mistake_text(race.rules, *kind)} ({times}×, {format_money(round(cents))})"
    for result in results:
        if result.report.error:
            yield f"\nFailed after {result.tally.rounds:,} rounds: {result.report.error}"


def _row(place: str, name: str, skill: str, *amounts: str) -> str:
    return f"{place:>3}  {name}{skill:>8}" + "".join(f"{amount:>14}" for amount in amounts)
