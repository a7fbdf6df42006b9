"""Every row of every table, from one snapshot."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db.models import Model
from django.utils import timezone

from blackjack_site.data import new_private_file

from . import archive, schema
from .progress import ProgressBar
from .snapshot import snapshot

# The secret travels in the header, because only one of the two databases keeps it in a table.
SECRET_MODEL = "tables.secret"


def back_up(path: Path, progress: ProgressBar, *, replace: bool = False) -> None:
    secret = str(settings.SECRET_KEY)
    with new_private_file(path, replace=replace) as draft, draft.open("w+b") as file:
        with snapshot():
            migrations = sorted(schema.applied())
            header = {"created_at": timezone.now(), "migrations": migrations, "secret": secret}
            # The models of that state, so that a database can be saved before it is updated.
            entries = _entries(schema.models_at(migrations), progress)
            with closing(entries):  # If a write fails, the query ends before its connection does.
                archive.write(file, header, entries)
        archive.verify(file)


def _entries(
    models: dict[str, type[Model]], progress: ProgressBar
) -> Generator[object, None, None]:
    for label, model in sorted(models.items()):
        if label != SECRET_MODEL:
            columns = list(schema.stored_fields(model))
            rows = model._base_manager.order_by().values_list(*columns)
            count = rows.count()
            yield {"model": label, "columns": columns, "rows": count}
            yield from progress.over(rows.iterator(), f"Saving {label}", count)
