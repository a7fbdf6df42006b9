"""A site on SQLite whose commands run in this process, which saves half a second for each.

`begin` still starts a process. So does every command in `make test-postgres`, on either database.
"""

import json
from io import StringIO

from django.contrib.contenttypes.models import ContentType
from django.core.management import CommandError, call_command
from django.test import override_settings
from django.utils.functional import lazy

from blackjack_site.data import secret_in_folder
from tests.other_database import on_database_in

from . import steps
from .sites import Site


class InProcessSite(Site):
    def run(self, *arguments, status=0):
        output, ended = StringIO(), 0
        try:
            self._as_this_site(lambda: call_command(*arguments, stdout=output, stderr=output))
        except CommandError as error:
            print(error, file=output)
            ended = error.returncode
        assert ended == status, output.getvalue()
        return output.getvalue()

    def do(self, step, *arguments):
        return json.loads(json.dumps(self._as_this_site(lambda: getattr(steps, step)(*arguments))))

    def _as_this_site(self, work):
        secret = lazy(secret_in_folder, str)(self.folder)
        ContentType.objects.clear_cache()  # Its ids are another database's, now and afterwards.
        try:
            with override_settings(DATA_DIR=self.folder, SECRET_KEY=secret):
                return on_database_in(self.folder, work)
        finally:
            ContentType.objects.clear_cache()
