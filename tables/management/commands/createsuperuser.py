from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from tables.core import ledger
from tables.core.refusals import Refused, explain
from tables.core.sign_ups import check_name_is_distinct
from tables.management.startup import prepare_data
from tables.models import Account
from tables.names import tidy_name


class Command(createsuperuser.Command):
    help = "Makes an admin, also before the site's first start."

    def execute(self, *args: Any, **options: Any) -> Any:
        prepare_data()
        return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        for account in Account.objects.filter(player__is_superuser=True, transfers=None):
            ledger.pay_starting_balance(account)

    def _validate_username(self, username: str, *args: Any) -> Any:
        """Judge the name as it will be stored: tidied, it may be valid, empty or too long."""
        error = super()._validate_username(tidy_name(username), *args)  # type: ignore[misc]
        if not error:
            try:
                check_name_is_distinct(username)
            except Refused as refusal:
                return explain(refusal)
        return error
