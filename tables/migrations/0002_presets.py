from typing import Any

from django.db import migrations

PRESETS: list[dict[str, Any]] = [
    {
        "slug": "17-und-4",
        "name": "17+4",
        "variant": "17-und-4",
        "dealer_stands_on": 16,
        "dealer_wins_ties": True,
        "blackjack_pays": "1",
        "min_bet": 500,
        "max_bet": 500,
    },
    {"slug": "classic", "name": "Classic blackjack"},
    {
        "slug": "casino",
        "name": "Casino blackjack",
        "decks": 6,
        "double": "any",
        "double_after_split": True,
        "max_hands": 4,
        "surrender": True,
        "insurance": True,
    },
]


def add_presets(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("tables", "HouseRules").objects.using(schema_editor.connection.alias)
    for preset in PRESETS:
        games.create(in_use=True, **preset)


class Migration(migrations.Migration):
    dependencies = [("tables", "0001_initial")]
    operations = [migrations.RunPython(add_presets, migrations.RunPython.noop)]
