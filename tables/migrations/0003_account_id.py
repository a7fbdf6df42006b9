"""An account gets an id of its own, in three migrations: PostgreSQL cannot alter a table in the
transaction that has changed its rows.

The old key, the player's id, becomes the account's id, so no transfer has to change.
"""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0002_presets")]
    operations = [
        migrations.AlterField("account", "player", models.BigIntegerField(primary_key=True)),
        migrations.RenameField("account", "player", "id"),
        migrations.AlterField(
            "account",
            "id",
            models.BigAutoField(
                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
            ),
        ),
        migrations.AlterField(
            "account", "balance", models.BigIntegerField(default=0, verbose_name="balance")
        ),
        migrations.AddField(
            "account", "revision", models.PositiveBigIntegerField(default=0, editable=False)
        ),
        migrations.AddField(
            "account",
            "player",
            models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, null=True),
        ),
        migrations.AddField(
            "bet",
            "account",
            models.ForeignKey("tables.account", models.PROTECT, db_index=False, null=True),
        ),
    ]
