from typing import Any

from django.db import migrations, models


def fill(apps: Any, schema_editor: Any) -> None:
    """Copies the fact from `missed`, which held it for the seats of a match."""
    seats = apps.get_model("tables", "Seat").objects.using(schema_editor.connection.alias)
    seats.filter(table__match__isnull=False, missed__gt=0).update(clock_placed_bet=True, missed=0)


class Migration(migrations.Migration):
    dependencies = [("tables", "0026_wrong_codes")]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="clock_placed_bet",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
