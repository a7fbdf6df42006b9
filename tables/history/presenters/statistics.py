"""How well a player plays one game, and how much of their result is luck."""

from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.core.money import format_money
from tables.felt.advice import percent, split_result
from tables.models import HouseRules, Player
from tables.web.line_chart import Chart, Series, line_chart

POINTS = 200
ACCURACY_POINTS = 20
FEWEST_DECISIONS = 10  # To a point, or the line would only jump between 0 and 100.


class Stretch(NamedTuple):
    """A row of `BetQuerySet.in_stretches`."""

    stretch: int
    rounds: int
    bets: int
    winnings: int
    cost: float
    unaided_moves: int
    unaided_best: int
    hinted_moves: int
    hinted_best: int


class AccuracyShare(NamedTuple):
    name: str
    percent: str  # Of the moves that were right. Empty if there were none.
    moves: int


class Accuracy(NamedTuple):
    shares: list[AccuracyShare]
    chart: Chart | None


class ResultSplit(NamedTuple):
    net: int
    parts: list[tuple[str, int]]
    chart: Chart


@dataclass
class Statistics:
    other_games: list[tuple[HouseRules, int]]  # With their rounds; retired and unlisted ones too.
    accuracy: Accuracy | None = None  # Both are None before the first round.
    result: ResultSplit | None = None


def statistics_of(player: Player, game: HouseRules) -> Statistics:
    rounds = player.bets.rounds_by_game()
    others = HouseRules.objects.filter(pk__in=rounds).exclude(pk=game.pk)
    statistics = Statistics([(other, rounds[other.pk]) for other in others])
    if game.pk in rounds:
        rows = player.bets.filter(game=game).in_stretches(1 + rounds[game.pk] // POINTS)
        stretches = [Stretch(**row) for row in rows]
        ends = list(accumulate(stretch.rounds for stretch in stretches))
        statistics.accuracy = _accuracy(stretches, ends)
        statistics.result = _result(stretches, ends, game.expected_return)
    return statistics


def _accuracy(stretches: list[Stretch], ends: list[int]) -> Accuracy:
    counts = {
        _("On your own"): [(each.unaided_moves, each.unaided_best) for each in stretches],
        _("With a hint"): [(each.hinted_moves, each.hinted_best) for each in stretches],
    }
    shares, series = [], []
    for name, pairs in counts.items():
        made, right = map(list, zip(*pairs, strict=True))
        moves = sum(made)
        shares.append(AccuracyShare(name, percent(sum(right) / moves, 1) if moves else "", moves))
        if moves:
            series.append(Series(name, _shares(ends, made, right)))
    if not any(len(each.points) > 1 for each in series):
        return Accuracy(shares, None)
    chart = line_chart(
        series,
        description=_("The share of best moves, over your rounds"),
        x_title=_("Rounds played"),
        x_label=str,
        y_label=lambda share: percent(share / 100),
        y_range=(50, 100),
    )
    return Accuracy(shares, chart)


def _shares(ends: list[int], made: list[int], right: list[int]) -> list[tuple[int, float]]:
    """Stretches joined until each has enough decisions. A short last one joins the one before."""
    enough = max(FEWEST_DECISIONS, sum(made) // ACCURACY_POINTS)
    points, moves, best, to_come = [], 0, 0, sum(made)
    for end, more_moves, more_best in zip(ends, made, right, strict=True):
        moves, best, to_come = moves + more_moves, best + more_best, to_come - more_moves
        if moves and (not to_come or min(moves, to_come) >= enough):
            points.append((end, 100 * best / moves))
            moves = best = 0
    return points


def _result(stretches: list[Stretch], ends: list[int], per_unit: float) -> ResultSplit:
    nets = list(accumulate(int(each.winnings) for each in stretches))
    bets = accumulate(int(each.bets) for each in stretches)
    costs = accumulate(each.cost for each in stretches)
    so_far = [split_result(*sums, per_unit) for sums in zip(nets, bets, costs, strict=True)]
    lines = {name: [parts[name] for parts in so_far] for name in reversed(so_far[-1])}
    chart = line_chart(
        [Series(name, [(0, 0), *zip(ends, sums, strict=True)]) for name, sums in lines.items()],
        description=_("Your result, split into house edge, mistakes and luck"),
        x_title=_("Rounds played"),
        x_label=str,
        y_label=lambda cents: format_money(cents, short=True),
    )
    return ResultSplit(nets[-1], list(so_far[-1].items()), chart)
