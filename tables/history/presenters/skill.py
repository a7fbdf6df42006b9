"""A player's skill over all games, and whether it is getting better."""

from statistics import fmean
from typing import Literal, NamedTuple

from tables.models import Match, Player
from tables.models.bets import OWN_WORK

ROUNDS_READ = 1000  # With MATCHES_READ, this bounds the cost, however long the history is.
MATCHES_READ = 10
MOST_ROUNDS = 100  # In the figure, and in the one that it is compared with.
FEWEST_ROUNDS = 10  # In each of the two, for a trend.
STEADY = 25  # Cents. A smaller change is no trend.


class Skill(NamedTuple):
    """What mistakes cost for every €100 bet, in cents, as on the leaderboards. 0 is perfect."""

    cost: int
    rounds: int
    cost_before: int | None  # In as many rounds before these. None while there are too few.

    @property
    def trend(self) -> Literal["better", "worse", "steady"] | None:
        if self.cost_before is None:
            return None
        if abs(self.cost - self.cost_before) < STEADY:
            return "steady"
        return "better" if self.cost < self.cost_before else "worse"


def skill_of(player: Player) -> Skill | None:
    """The skill in the player's latest rounds. None until they have decided one without a hint."""
    costs = _latest_costs(player)
    if not costs:
        return None
    rounds = min(MOST_ROUNDS, len(costs) // 2)
    if rounds < FEWEST_ROUNDS:
        return Skill(round(fmean(costs)), len(costs), None)
    return Skill(round(fmean(costs[:rounds])), rounds, round(fmean(costs[rounds : 2 * rounds])))


def _latest_costs(player: Player) -> list[float]:
    """One for each round, newest first. A running match is left out, as the coach is silent."""
    ended = Match.objects.of(player).exclude(ended_at=None).order_by("-ended_at")
    bets = player.bets.played_out().filter(OWN_WORK)
    bets_read = bets.values_list("placed_at", "pk", "mistake_cost", "amount")
    rows = [
        *bets_read.filter(number__gt=max(0, player.account.rounds - ROUNDS_READ)),
        *bets_read.filter(match__in=list(ended.values_list("pk", flat=True)[:MATCHES_READ])),
    ]
    return [100_00 * cost / amount for _time, _pk, cost, amount in sorted(rows, reverse=True)]
