from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0010_password_link_number"),
    ]

    operations = [
        migrations.AddField(
            model_name="round",
            name="changed_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                condition=models.Q(("changed_at__isnull", False)),
                fields=["changed_at"],
                name="live",
            ),
        ),
    ]
