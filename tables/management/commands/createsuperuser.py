from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from tables.management.startup import prepare_data


class Command(createsuperuser.Command):
    help = "Makes an admin, also before the site's first start."

    def execute(self, *args: Any, **options: Any) -> Any:
        prepare_data()
        return super().execute(*args, **options)
