from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0004_fill_account_ids")]
    operations = [
        migrations.AlterField(
            "account",
            "player",
            models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, verbose_name="player"),
        ),
        migrations.AlterField(
            "bet",
            "account",
            models.ForeignKey(
                "tables.account",
                models.PROTECT,
                db_index=False,
                related_name="bets",
                verbose_name="account",
            ),
        ),
    ]
