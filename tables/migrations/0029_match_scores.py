"""Stores the scores on the entries, and fills them in for the matches that have ended.

The formula is a copy of the one with which those results were shown. It must never change.
"""

from bisect import bisect_left
from typing import Any

from django.db import migrations, models
from django.db.models import Avg, F, Sum

FIELDS: dict[str, Any] = {
    "first_bets": models.PositiveBigIntegerField(db_default=0, default=0),
    "mistake_cost": models.FloatField(db_default=0, default=0),
    "moves": models.PositiveIntegerField(db_default=0, default=0),
    "right_moves": models.PositiveIntegerField(db_default=0, default=0),
    "skill": models.PositiveIntegerField(null=True),
    "chips_place": models.PositiveSmallIntegerField(null=True),
    "skill_place": models.PositiveSmallIntegerField(null=True),
}


def fill(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    for match in apps.get_model("tables", "Match").objects.using(alias).exclude(ended_at=None):
        apps.get_model("tables", "Entry").objects.using(alias).bulk_update(_scored(match), FIELDS)


def _scored(match: Any) -> list[Any]:
    entries = {entry.player_id: entry for entry in match.entries.select_related("account")}
    totals = (
        match.bets.exclude(result__in=["", "void"])
        .values_list("player")
        .annotate(
            skill=Avg(F("mistake_cost") / F("amount")),
            first_bets=Sum("amount"),
            cost=Sum("mistake_cost"),
            moves=Sum("unaided"),
            right=Sum("unaided_right"),
        )
    )
    placed = []
    for player_id, skill, first_bets, cost, moves, right in totals:
        entry = entries[player_id]
        entry.first_bets, entry.mistake_cost = int(first_bets), cost
        entry.skill, entry.moves, entry.right_moves = round(skill * 100_00), moves, right
        if not entry.removed and (entry.finished or match.mode != "duplicate"):
            placed.append(entry)
    by_chips = sorted(-entry.account.balance for entry in placed)
    by_skill = sorted(entry.skill for entry in placed)
    for entry in placed:
        entry.chips_place = 1 + bisect_left(by_chips, -entry.account.balance)
        entry.skill_place = 1 + bisect_left(by_skill, entry.skill)
    return list(entries.values())


class Migration(migrations.Migration):
    dependencies = [("tables", "0028_guests")]

    operations = [
        *(migrations.AddField("entry", name, field) for name, field in FIELDS.items()),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
