from typing import Any

from django.db import migrations

from tables.names import name_shape


def fill(apps: Any, schema_editor: Any) -> None:
    manager = apps.get_model("tables", "Player").objects
    players = list(manager.filter(deleted_at=None).only("name"))
    for player in players:
        player.name_shape = name_shape(player.name)
    manager.bulk_update(players, ["name_shape"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("tables", "0008_name_shape")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
