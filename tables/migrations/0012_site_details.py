import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0011_round_changed_at"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="link_made_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.CreateModel(
            name="SiteDetails",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        default="Blackjack", max_length=40, verbose_name="name of the site"
                    ),
                ),
                (
                    "legal_notice",
                    models.TextField(
                        blank=True,
                        validators=[django.core.validators.MaxLengthValidator(50000)],
                        verbose_name="legal notice",
                    ),
                ),
                (
                    "privacy",
                    models.TextField(
                        blank=True,
                        validators=[django.core.validators.MaxLengthValidator(50000)],
                        verbose_name="privacy",
                    ),
                ),
            ],
            options={
                "verbose_name": "name and legal pages",
                "verbose_name_plural": "name and legal pages",
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_site")
                ],
            },
        ),
    ]
