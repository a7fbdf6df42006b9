from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0027_clock_placed_bet")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="is_guest",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
    ]
