"""A player's mistakes in one game, added up by kind."""

from dataclasses import dataclass

from tables.felt.mistakes import MistakeKind
from tables.models import HouseRules, Mistake
from tables.models.mistakes import MistakeQuerySet


@dataclass
class Mistakes:
    kinds: list[MistakeKind]  # The costliest first.
    by_chart: int  # Moves that were stored as mistakes, though they follow the chart.


def by_kind(mistakes: MistakeQuerySet, game: HouseRules) -> Mistakes:
    """The chart sees only the spot and the legal moves, so one row can answer for its group."""
    groups = sorted(mistakes.filter(game=game).added_up(), reverse=True)
    latest = Mistake.objects.in_bulk([pk for pk, _times, _cost in groups])
    kinds: dict[tuple[str | int, ...], MistakeKind] = {}
    by_chart = 0
    for pk, times, cost in groups:
        mistake = latest[pk]
        mistake.game = game  # Saves a query for each.
        if mistake.follows_chart:
            by_chart += times
            continue
        kind = kinds.setdefault(mistake.kind, MistakeKind(mistake))
        kind.times += times
        kind.cost += cost
        kind.options.append(mistake.options)
    return Mistakes(sorted(kinds.values(), key=lambda kind: -kind.cost), by_chart)
