from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from tables.management.startup import has_another_secret, plain_errors, require_data
from tables.trainer.guests import services as guests
from tables.upkeep import UpkeepError, pruning, schema

MAX_DAYS = 36_500
NAMES_SHOWN = 20


class Command(BaseCommand):
    help = (
        "Removes expired sessions and guests and, with --idle-days, deletes idle players who have "
        "no password. It says what it would do, and asks. The site can keep running."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--idle-days",
            type=int,
            metavar="DAYS",
            help="Delete players without a password who have not visited or bet for this long.",
        )
        parser.add_argument("--yes", action="store_true", help="Do not ask, as for cron.")

    def handle(self, *args: Any, idle_days: int | None, yes: bool, **options: Any) -> None:
        if idle_days is not None and not 1 <= idle_days <= MAX_DAYS:
            raise CommandError(f"--idle-days takes a number from 1 to {MAX_DAYS}.")
        self.quiet = yes and not options["verbosity"]
        with plain_errors():
            _require_usable_data(reads_sessions=bool(idle_days))
            now = timezone.now()
            since = now - timedelta(days=idle_days or 0)
            idle = pruning.idle_players(since) if idle_days else []
            expired = pruning.expired_sessions().count()
            old_guests = guests.expired(now).count()

            self._say(f"Expired sessions to remove: {expired:,}")
            self._say(f"Expired guests (visitors' progress) to remove: {old_guests:,}")
            if idle_days:
                self._say(f"Idle players without a password to delete for good: {len(idle):,}")
                self._list([player.name for player in idle], in_full=options["verbosity"] > 1)
            else:
                self._say("No player is deleted without --idle-days.")
            if not (idle or expired or old_guests):
                self._say("Nothing to do.")
            elif yes or self._confirmed():
                deleted = pruning.delete_idle_players(idle, since, listed_at=now)
                removed = pruning.remove_expired_sessions()
                self._say(f"Sessions removed: {removed:,}. Players deleted: {deleted:,}.")
                self._say(f"Guests removed: {guests.delete_expired(now):,}.")
                if kept := len(idle) - deleted:
                    self._say(f"No longer idle, and so left alone: {kept:,}")
            else:
                self._say("Nothing was changed. Answer yes, or add --yes, to go ahead.")

    def _list(self, names: list[str], *, in_full: bool) -> None:
        shown = names if in_full else names[:NAMES_SHOWN]
        for name in shown:
            self._say(f"  {name}")
        if more := len(names) - len(shown):
            self._say(f"  and {more:,} more (-v 2 lists them all)")

    def _confirmed(self) -> bool:
        try:
            return input("Go ahead? [y/N] ").strip().lower() in ("y", "yes")
        except EOFError:  # Nobody is there to answer.
            self._say("")
            return False

    def _say(self, line: str) -> None:
        if not self.quiet:
            self.stdout.write(line)


def _require_usable_data(*, reads_sessions: bool) -> None:
    require_data()
    if schema.pending():
        raise UpkeepError("The database is from an older release. Start the site once.")
    if reads_sessions and has_another_secret():
        raise UpkeepError(
            "Players logged in under another secret than this one, so their visits cannot be "
            "read. Give this command the server's BLACKJACK_SECRET_KEY or its secret_key file. "
            "Nothing was changed."
        )
