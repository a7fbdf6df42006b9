from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0009_fill_name_shapes"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="link_key",
            field=models.CharField(db_default="", default="", editable=False, max_length=32),
        ),
        migrations.AddField(
            model_name="player",
            name="link_number",
            field=models.PositiveIntegerField(db_default=0, default=0, editable=False),
        ),
    ]
