from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0014_reactions"),
    ]

    operations = [
        migrations.AddField(
            model_name="houserules",
            name="no_hole_card",
            field=models.BooleanField(default=False, verbose_name="no hole card"),
        ),
        migrations.AddField(
            model_name="houserules",
            name="pack",
            field=models.CharField(
                blank=True,
                choices=[("full", "52 cards"), ("skat", "Skat, 32 cards")],
                default="full",
                max_length=4,
                verbose_name="pack",
            ),
        ),
        migrations.AddField(
            model_name="houserules",
            name="resplit_aces",
            field=models.BooleanField(default=False, verbose_name="resplit aces"),
        ),
        migrations.AlterField(
            model_name="houserules",
            name="max_hands",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (1, "never"),
                    (2, "to two hands"),
                    (3, "to three hands"),
                    (4, "to four hands"),
                ],
                default=1,
                verbose_name="split",
            ),
        ),
    ]
