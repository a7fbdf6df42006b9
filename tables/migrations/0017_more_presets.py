from itertools import count
from typing import Any

from django.db import migrations

PRESETS: list[dict[str, Any]] = [
    {
        "slug": "shoe",
        "name": "Six-deck shoe",
        "decks": 6,
        "dealer_hits_soft_17": True,
        "double": "any",
        "double_after_split": True,
        "max_hands": 4,
        "surrender": True,
        "insurance": True,
        "resplit_aces": True,
        "penetration": 75,
    },
    {
        "slug": "european",
        "name": "European blackjack",
        "decks": 6,
        "double": "9-11",
        "double_after_split": True,
        "max_hands": 2,
        "insurance": True,
        "no_hole_card": True,
    },
    {
        "slug": "skat",
        "name": "17+4 with Skat cards",
        "variant": "17-und-4",
        "blackjack_pays": "1",
        "pack": "skat",
    },
]


def unused(games: Any, field: str, wanted: str, separator: str) -> str:
    """An operator's game keeps its address and its name, and the preset gets a number."""
    taken = {value.lower() for value in games.values_list(field, flat=True)}
    candidates = (f"{wanted}{separator}{number}" if number > 1 else wanted for number in count(1))
    return next(value for value in candidates if value.lower() not in taken)


def add_presets(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("tables", "HouseRules").objects.using(schema_editor.connection.alias)
    for preset in PRESETS:
        slug = unused(games, "slug", preset["slug"], "-")
        name = unused(games, "name", preset["name"], " ")
        games.create(in_use=True, **preset | {"slug": slug, "name": name})


class Migration(migrations.Migration):
    dependencies = [("tables", "0016_shoes")]
    operations = [migrations.RunPython(add_presets, migrations.RunPython.noop)]
