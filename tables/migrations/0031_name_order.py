from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0030_former_names_and_daily_offsets")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="name_order",
            field=models.TextField(db_default="", default="", editable=False),
        ),
    ]
