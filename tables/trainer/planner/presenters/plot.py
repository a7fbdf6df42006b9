"""The money in hand over the hours of a trip."""

from collections.abc import Callable
from functools import partial

from django.utils.translation import gettext as _

from tables.web.line_chart import Chart, Series, line_chart

from .trip import TAIL, Answer, amount

STEPS = 16


def trip_plot(answer: Answer) -> Chart:
    plan, outlook = answer.plan, answer.outlook
    # The steps are closer at first, where the range widens fastest.
    hours = [plan.hours * (step / STEPS) ** 2 for step in range(STEPS + 1)]

    def series(name: str, result: Callable[[float, float], float]) -> Series:
        results = (result(plan.bankroll, hour * plan.rounds_an_hour) for hour in hours)
        return Series(
            name, [(hour, plan.bankroll + each) for hour, each in zip(hours, results, strict=True)]
        )

    return line_chart(
        [
            series(_("Average"), outlook.average_result),
            series(_("A lucky trip"), partial(outlook.quantile, 1 - TAIL)),
            series(_("An unlucky trip"), partial(outlook.quantile, TAIL)),
        ],
        description=_("Your money over the hours. Nine trips in ten lie between the outer lines."),
        x_title=_("Hours"),
        x_label=amount,
        y_label=lambda money: amount(money) if money else _("broke"),
        y_range=[0],
        band=(1, 2),
    )
