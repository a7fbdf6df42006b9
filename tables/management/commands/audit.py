from itertools import chain
from typing import Any

from django.core.management import BaseCommand, CommandError

from tables.management.startup import plain_errors, require_data
from tables.models import Account, Round, Transfer
from tables.upkeep import UpkeepError, audit_books, audit_matches, audit_rounds, schema
from tables.upkeep.progress import ProgressBar
from tables.upkeep.snapshot import snapshot


class Command(BaseCommand):
    help = "Checks every balance and replays every round. The site can keep running."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        progress = ProgressBar(self.stdout if options["verbosity"] else None)
        found = 0
        with plain_errors(returncode=2):
            require_data()
            if schema.pending():
                raise UpkeepError("The database is from an older release. Start the site once.")
            with snapshot():
                parts = (audit_books, audit_rounds, audit_matches)
                for fault in chain.from_iterable(part.faults(progress) for part in parts):
                    found += 1
                    self.stdout.write(fault)
                checked = ", ".join(
                    _count(model.objects.count(), model.__name__.lower())
                    for model in (Account, Transfer, Round)
                )
        if found:
            raise CommandError(f"{_count(found, 'fault')} in {checked}. Amounts are in cents.")
        progress.say(f"No faults in {checked}.")


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
