from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import pluralize
from tqdm import tqdm

from blackjack_site import environment
from tables.bots import remote
from tables.bots.built_in import BUILT_IN
from tables.bots.loading import Bot, BotFailed, built_in, load
from tables.bots.remote import Seat, Site, SiteSaidNo
from tables.core.money import format_money, in_chips
from tables.engine import Rules
from tables.management.games import strategy_of
from tables.management.options import number_of_rounds


class Command(BaseCommand):
    help = "Plays a bot at a site, from this computer. Its token is in BLACKJACK_TOKEN."
    requires_system_checks = []  # It needs no database here.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "bot", metavar="BOT", help=f"a Python file, or one of {', '.join(BUILT_IN)}"
        )
        parser.add_argument("--site", required=True, metavar="URL", help="the site's address")
        where = parser.add_mutually_exclusive_group(required=True)
        where.add_argument("--game", help="play alone, at a game such as casino")
        where.add_argument(
            "--match", nargs="+", metavar="CODE", help="join the match with this code"
        )
        parser.add_argument("--rounds", default=100, help="with --game (default: %(default)s)")

    def handle(
        self, *args: Any, bot: str, game: str | None, match: list[str], **options: Any
    ) -> None:
        rounds, site = (
            number_of_rounds(options["rounds"]),
            Site(options["site"], _token(), self._say),
        )
        try:
            # A file is loaded first, so that a bot with a typo joins nothing.
            own = None if bot in BUILT_IN else load(bot)
            name = site.ask("me")["name"]
            seat = site.ask("seats", {"game": game} if game else {"match": " ".join(match)})
            player = own or built_in(bot, strategy_of(Rules.from_json(seat["view"]["rules"])))
            if game:
                self._play_alone(site, player, seat, game, rounds, name)
            else:
                self._play_match(site, player, seat, name)
        except (BotFailed, SiteSaidNo) as problem:
            raise CommandError(problem) from None

    def _play_alone(
        self, site: Site, bot: Bot, seat: Seat, game: str, rounds: int, name: str
    ) -> None:
        first = seat["rounds_done"]
        with tqdm(total=rounds, unit=" rounds", leave=False, disable=None) as bar:

            def has_finished(seat: Seat) -> bool:
                bar.update(seat["rounds_done"] - first - bar.n)
                return bool(seat["rounds_done"] - first >= rounds)

            while not has_finished(seat := remote.play(site, bot, seat, has_finished)):
                seat = site.ask("seats", {"game": game})  # Sitting down again starts a new game.
                if seat["state"] == "game-over":
                    raise SiteSaidNo("This game takes no more bets.")
                self._say(f"{name} went broke, and starts a new game.")
        balance = format_money(seat["view"]["balance"])
        self._say(f"{name} has played {rounds:,} round{pluralize(rounds)}, and has {balance}.")

    def _play_match(self, site: Site, bot: Bot, seat: Seat, name: str) -> None:
        self._say(
            f"{name} is in the match" + ("." if seat["round"] else ", and waits for the start.")
        )
        try:
            seat = remote.play(site, bot, seat, until=lambda seat: False)
        except BotFailed as failure:
            raise BotFailed(f"{failure}. It keeps its seat: mend it, and run it again.") from None
        with in_chips():
            chips = format_money(seat["view"]["balance"])
        if not seat["round"]:
            raise SiteSaidNo("The match was called off, or its host has removed this bot.")
        rounds = seat["rounds_done"]
        self._say(f"{name} has played {rounds} round{pluralize(rounds)}, and has {chips}.")
        self._say(f"The result will be at {site.url}/matches/{seat['id']}/")

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _token() -> str:
    token = environment.text("BLACKJACK_TOKEN")
    if not (token.isascii() and token.isprintable() and token):
        raise CommandError(
            "Set BLACKJACK_TOKEN to your bot's token. The site gives one under Tools, Bots."
        )
    return token
