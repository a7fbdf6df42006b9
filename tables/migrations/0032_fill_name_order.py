from typing import Any

from django.db import migrations

from tables.names import name_order


def fill(apps: Any, schema_editor: Any) -> None:
    manager = apps.get_model("tables", "Player").objects.using(schema_editor.connection.alias)
    players = list(manager.filter(deleted_at=None, is_guest=False).only("name"))
    for player in players:
        player.name_order = name_order(player.name)
    manager.bulk_update(players, ["name_order"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("tables", "0031_name_order")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
