from typing import Any

from django.core.management.color import no_style
from django.db import migrations
from django.db.models import F


def fill(apps: Any, schema_editor: Any) -> None:
    account = apps.get_model("tables", "Account")
    account.objects.update(player_id=F("id"))
    apps.get_model("tables", "Bet").objects.update(account_id=F("player_id"))
    # New accounts are numbered on from the highest id.
    for statement in schema_editor.connection.ops.sequence_reset_sql(no_style(), [account]):
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("tables", "0003_account_id")]
    operations = [migrations.RunPython(fill)]
