"""Three plots over the same rounds of a shoe: the true count, the edge and the player's bet."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from tables.core.money import format_money
from tables.felt.wording import signed
from tables.web.line_chart import Chart, Label, Series, line_chart


class RoundRow(NamedTuple):
    """The count and the edge are those at the time of the bet."""

    number: int  # As on the round's page and in the history.
    round_id: UUID
    true_count: float
    edge: float  # The player's, per unit bet.
    bet: int
    net: int

    @property
    def favourable(self) -> bool:
        return self.edge > 0

    @property
    def true_text(self) -> str:
        return signed(self.true_count, 1)

    @property
    def edge_text(self) -> str:
        return _percent(100 * self.edge, 2)


class Column(NamedTuple):
    """One round, in percentages of the plot."""

    left: str
    width: str
    x: str
    y: str
    favourable: bool


class Plot(NamedTuple):
    title: str
    chart: Chart
    columns: list[Column]
    bars: bool


def plots(rows: Sequence[RoundRow]) -> list[Plot]:
    counts = [row.true_count for row in rows]
    edges = [100 * row.edge for row in rows]
    bets = [row.bet for row in rows]
    return [
        _plot(_("True count"), rows, counts, signed),
        _plot(_("Your edge"), rows, edges, _percent),
        _plot(_("Your bet"), rows, bets, lambda cents: format_money(cents, short=True), bars=True),
    ]


def _plot(
    title: str, rows: Sequence[RoundRow], values: Sequence[float], label: Label, bars: bool = False
) -> Plot:
    chart = line_chart(
        [Series(title, list(enumerate(values, 1)))],
        description=_("%(title)s, round by round. The table below has the figures.")
        % {"title": title},
        x_title=_("Your rounds in this shoe"),
        x_label=lambda place: str(rows[place - 1].number),
        y_label=label,
        y_range=(0,) if bars else (-1, 1),
        x_margin=0.5,
    )
    width = 100 / len(rows)
    columns = [
        Column(f"{index * width:.2f}", f"{width:.2f}", x, y, row.favourable)
        for index, (row, (x, y)) in enumerate(zip(rows, chart.lines[0].places, strict=True))
    ]
    return Plot(title, chart, columns, bars)


def _percent(number: float, places: int = 0) -> str:
    return _("%(number)s%%") % {"number": signed(number, places)}
