"""How well a player plays one game, and how much of their result is luck."""

from itertools import accumulate
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.money import format_money
from tables.presenters import wording
from tables.presenters.advice import percent, spot
from tables.presenters.chart import Chart, Series, line_chart
from tables.views.access import PlayerRequest, player_required

from .rules import game_context

POINTS = 200
ACCURACY_POINTS = 20
FEWEST_DECISIONS = 10  # To a point, or the line would only jump between 0 and 100.
MISTAKES_LISTED = 8

Stretch = dict[str, Any]


@require_safe
@player_required
def statistics(request: PlayerRequest, slug: str) -> HttpResponse:
    context = game_context(slug)
    game, player = context["game"], request.user
    bets = player.bets.filter(game=game)
    stretches = list(bets.in_stretches(1 + bets.count() // POINTS))
    if stretches:
        ends = list(accumulate(stretch["rounds"] for stretch in stretches))
        mistakes = player.mistakes.filter(game=game).costliest()[:MISTAKES_LISTED]
        context |= {
            "rounds": ends[-1],
            **_accuracy(stretches, ends),
            **_result(stretches, ends, game.expected_return),
            "mistakes": [
                row
                | {
                    "spot": spot(row["shape"], row["total"], row["against"]),
                    "move": wording.MOVES[row["move"]],
                    "best": wording.MOVES[row["best"]],
                }
                for row in mistakes
            ],
        }
    return render(request, "coach/statistics.html", context)


def _accuracy(stretches: list[Stretch], ends: list[int]) -> dict[str, Any]:
    context: dict[str, Any] = {}
    series = []
    for kind, name in (("unaided", _("On your own")), ("hinted", _("With a hint"))):
        made = [stretch[f"{kind}_moves"] for stretch in stretches]
        right = [stretch[f"{kind}_best"] for stretch in stretches]
        if sum(made):
            context[kind] = {"share": percent(sum(right) / sum(made), 1), "moves": sum(made)}
            series.append(Series(name, _shares(ends, made, right)))
    if any(len(each.points) > 1 for each in series):
        context["accuracy_chart"] = line_chart(
            series,
            description=_("The share of best moves, over your rounds"),
            x_title=_("Rounds played"),
            x_label=str,
            y_label=lambda share: percent(share / 100),
            y_range=(50, 100),
        )
    return context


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


def _result(stretches: list[Stretch], ends: list[int], per_unit: float) -> dict[str, Any]:
    net = list(accumulate(int(stretch["winnings"]) for stretch in stretches))
    edge = [round(per_unit * bets) for bets in accumulate(int(s["bets"]) for s in stretches)]
    mistakes = [-round(cost) for cost in accumulate(stretch["cost"] for stretch in stretches)]
    luck = [total - a - b for total, a, b in zip(net, edge, mistakes, strict=True)]
    parts = {_("Luck"): luck, _("Mistakes"): mistakes, _("House edge"): edge}
    chart: Chart = line_chart(
        [Series(name, [(0, 0), *zip(ends, sums, strict=True)]) for name, sums in parts.items()],
        description=_("Your result, split into house edge, mistakes and luck"),
        x_title=_("Rounds played"),
        x_label=str,
        y_label=lambda cents: format_money(cents, short=True),
    )
    totals = [(name, sums[-1]) for name, sums in reversed(parts.items())]
    return {"net": net[-1], "parts": totals, "result_chart": chart}
