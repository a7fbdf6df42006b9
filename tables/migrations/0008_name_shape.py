from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0007_receipts")]
    operations = [
        migrations.AddField(
            "player",
            "name_shape",
            models.CharField(db_index=True, default="", editable=False, max_length=120),
        ),
    ]
