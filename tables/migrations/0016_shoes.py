from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0015_later_rules"),
    ]

    operations = [
        migrations.AddField(
            model_name="houserules",
            name="penetration",
            field=models.PositiveSmallIntegerField(
                blank=True,
                choices=[
                    (0, "shuffled for every round"),
                    (50, "50 %"),
                    (55, "55 %"),
                    (60, "60 %"),
                    (65, "65 %"),
                    (70, "70 %"),
                    (75, "75 %"),
                    (80, "80 %"),
                    (85, "85 %"),
                ],
                default=0,
                help_text="How much of the shoe is dealt before it is shuffled.",
                verbose_name="shoe",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="seen",
            field=models.TextField(blank=True, editable=False),
        ),
        migrations.AddField(
            model_name="round",
            name="shoe",
            field=models.UUIDField(editable=False, null=True),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                condition=models.Q(("shoe__isnull", False)), fields=["shoe"], name="shoes"
            ),
        ),
    ]
