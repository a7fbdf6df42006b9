from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0005_require_account_ids"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="password_offered_after",
            field=models.PositiveIntegerField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="lapsed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="host_changed_at",
            field=models.DateTimeField(null=True),
        ),
    ]
