from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def forget_strategies(apps: Any, schema_editor: Any) -> None:
    """They lack the worth of each cell, and are worked out again before play."""
    stored = apps.get_model("tables", "StoredStrategy").objects
    stored.using(schema_editor.connection.alias).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0021_daily_hands"),
    ]

    operations = [
        migrations.CreateModel(
            name="Progress",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("shape", models.CharField(max_length=9)),
                ("total", models.PositiveSmallIntegerField()),
                ("against", models.PositiveSmallIntegerField()),
                ("streak", models.PositiveIntegerField(default=0)),
                ("mistake_cost", models.FloatField(default=0)),
                ("answered_at", models.DateTimeField()),
                ("practised", models.PositiveIntegerField(default=0)),
                ("practised_right", models.PositiveIntegerField(default=0)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tables.houserules",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="progress",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "game", "shape", "total", "against"),
                        name="one_progress_a_cell",
                    )
                ],
            },
        ),
        migrations.RunPython(forget_strategies, migrations.RunPython.noop),
    ]
