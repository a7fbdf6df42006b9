"""A player's mistakes in one game, added up by kind."""

from dataclasses import dataclass, field

from tables.felt import wording
from tables.felt.advice import spot
from tables.models import HouseRules, Mistake
from tables.models.mistakes import MistakeQuerySet


@dataclass
class Kind:
    """The same wrong move in the same kind of spot."""

    latest: Mistake
    times: int = 0
    cost: float = 0
    options: list[str] = field(default_factory=list)  # The sets of legal moves that it was among.

    @property
    def spot(self) -> str:
        return spot(self.latest.shape, self.latest.total, self.latest.against)

    @property
    def move(self) -> str:
        return str(wording.MOVES[self.latest.move])

    @property
    def best(self) -> str:
        return str(wording.MOVES[self.latest.best])


@dataclass
class Mistakes:
    kinds: list[Kind]  # The costliest first.
    by_chart: int  # Moves that were stored as mistakes, though they follow the chart.


def by_kind(mistakes: MistakeQuerySet, game: HouseRules) -> Mistakes:
    """The chart sees only the spot and the legal moves, so one row can answer for its group."""
    groups = sorted(mistakes.filter(game=game).added_up(), reverse=True)
    latest = Mistake.objects.in_bulk([pk for pk, _times, _cost in groups])
    kinds: dict[tuple[str | int, ...], Kind] = {}
    by_chart = 0
    for pk, times, cost in groups:
        mistake = latest[pk]
        mistake.game = game  # Saves a query for each.
        if mistake.follows_chart:
            by_chart += times
            continue
        kind = kinds.setdefault(mistake.kind, Kind(mistake))
        kind.times += times
        kind.cost += cost
        kind.options.append(mistake.options)
    return Mistakes(sorted(kinds.values(), key=lambda kind: -kind.cost), by_chart)
