"""Which migrations a database or a backup has, and what its tables look like."""

from collections.abc import Collection
from typing import Any

from django.db import connection
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, Model

from . import UpkeepError

Key = tuple[str, str]  # An app and one of its migrations.


def applied() -> set[Key]:
    return set(MigrationRecorder(connection).applied_migrations())


def pending() -> list[Migration]:
    executor = MigrationExecutor(connection)
    return [step for step, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]


def refuse_newer(migrations: Collection[Key], what: str) -> None:
    loader = MigrationLoader(None)
    known = {*loader.disk_migrations}
    known.update(key for step in loader.disk_migrations.values() for key in step.replaces)
    for app, name in sorted(migrations):
        if app in loader.migrated_apps and (app, name) not in known:
            raise UpkeepError(
                f"{what} is from a newer release of Blackjack (it has the migration {app}.{name}). "
                "Update this installation first."
            )


def missing_from(migrations: Collection[Key]) -> set[Key]:
    """The migrations that any site with these must have too."""
    graph = MigrationLoader(None).graph
    ours = [key for key in [*migrations, ("tables", "0001_initial")] if key in graph.nodes]
    return {needed for key in ours for needed in graph.forwards_plan(key)} - {*migrations}


def models_at(migrations: Collection[Key]) -> dict[str, type[Model]]:
    """Every table's model as it was after these migrations, by label."""
    loader = MigrationLoader(None)
    state = loader.project_state([key for key in migrations if key in loader.graph.nodes])
    return {
        model._meta.label_lower: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def stored_fields(model: type[Model]) -> dict[str, Field[Any, Any]]:
    fields = model._meta.local_concrete_fields
    return {field.attname: field for field in fields if not field.generated}


def create_tables(migrations: Collection[Key]) -> dict[str, type[Model]]:
    """Create the empty tables of a site with these migrations, and return their models.

    It goes by the models, since running the migrations one by one takes much longer.
    """
    models = models_at(migrations)
    with connection.schema_editor() as editor:
        for model in models.values():
            if not model._meta.auto_created:  # A many-to-many table comes with its model.
                editor.create_model(model)
    recorder = MigrationRecorder(connection)
    for app, name in sorted({*migrations} & {*MigrationLoader(None).graph.nodes}):
        recorder.record_applied(app, name)
    return models


def migrate() -> None:
    """Apply the pending migrations, inside the caller's transaction."""
    executor = MigrationExecutor(connection, _settle)
    executor.migrate(executor.loader.graph.leaf_nodes())


def _settle(action: str, *args: object) -> None:
    """PostgreSQL alters no table whose deferred checks are still to run."""
    if action == "apply_start" and connection.vendor == "postgresql":
        connection.check_constraints()
