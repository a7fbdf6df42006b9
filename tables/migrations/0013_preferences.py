from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0012_site_details"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="pace",
            field=models.CharField(
                choices=[("relaxed", "Relaxed"), ("quick", "Quick"), ("instant", "Instant")],
                db_default="relaxed",
                default="relaxed",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="sound",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name="player",
            name="use_keys",
            field=models.BooleanField(blank=True, null=True),
        ),
    ]
