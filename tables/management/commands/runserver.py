from typing import Any

from django.contrib.staticfiles.management.commands import runserver

from tables.management.startup import prepare_data


class Command(runserver.Command):
    help = "Migrates, then starts a server for development, with debug on."

    def run(self, **options: Any) -> None:
        prepare_data()
        super().run(**options)
