"""A line chart, for web/line_chart.html. Places are percentages of the plot, from its top left.

Only the lines stretch with the page. The labels keep their size, so a phone can read them.
"""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

MOST_SERIES = 6  # As many as components.css tells apart.

Label = Callable[[int], str]


class Series(NamedTuple):
    name: str
    points: Sequence[tuple[float, float]]  # At least one, from left to right.


class Tick(NamedTuple):
    at: str
    label: str


class Line(NamedTuple):
    name: str
    points: str
    area: str
    places: list[tuple[str, str]]

    @property
    def end(self) -> tuple[str, str]:
        return self.places[-1]


@dataclass
class Chart:
    description: str  # For those who cannot see it.
    x_title: str
    x_ticks: list[Tick]
    y_ticks: list[Tick]  # Evenly spaced, from the top edge to the bottom one.
    lines: list[Line]
    band: str  # The outline of a shaded area, if there is one.


def line_chart(
    series: Sequence[Series],
    *,
    description: str,
    x_title: str,
    x_label: Label,
    y_label: Label,
    y_range: Sequence[float] = (),
    x_margin: float = 0,
    band: tuple[int, int] | None = None,
) -> Chart:
    """Takes up to `MOST_SERIES`. The y axis covers at least `y_range`.

    `band` shades the area between the two series with these indexes.
    """
    xs, ys = zip(*[point for each in series for point in each.points], strict=True)
    left = min(xs) - x_margin
    right = max(max(xs) + x_margin, left + 1)
    low, high = min([*ys, *y_range]), max([*ys, *y_range])
    if low == high:
        high += max(abs(high) / 10, 1)
    x_step, y_step = _round_step((right - left) / 4), _round_step((high - low) / 5)
    bottom, top = math.floor(low / y_step) * y_step, math.ceil(high / y_step) * y_step

    def across(x: float) -> str:
        return f"{100 * (x - left) / (right - left):.2f}"

    def down(y: float) -> str:
        return f"{100 * (top - y) / (top - bottom):.2f}"

    def line(each: Series) -> Line:
        places = [(across(x), down(y)) for x, y in each.points]
        points = " ".join(map(",".join, places))
        area = f"{places[0][0]},100 {points} {places[-1][0]},100"
        return Line(each.name, points, area, places)

    marked = range(math.ceil(left / x_step) * x_step, math.floor(right) + 1, x_step)
    lines = [line(each) for each in series]
    outline = [*lines[band[0]].places, *reversed(lines[band[1]].places)] if band else []
    return Chart(
        description,
        x_title,
        [Tick(across(x), x_label(x)) for x in marked],
        [Tick(down(y), y_label(y)) for y in range(top, bottom - 1, -y_step)],
        lines,
        " ".join(map(",".join, outline)),
    )


def _round_step(at_least: float) -> int:
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= at_least))
