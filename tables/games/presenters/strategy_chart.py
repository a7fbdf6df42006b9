"""The words and letters of a strategy chart, for every page that draws one."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.coach.chart import Cell, Chart
from tables.felt import wording

SHAPES = {
    "hard": gettext_lazy("Hard totals"),
    "soft": gettext_lazy("Soft totals"),
    "pair": gettext_lazy("Pairs"),
}


def row_heading(shape: str, label: str) -> str:
    return f"{label}, {label}" if shape == "pair" else label


def cell_code(cell: Cell) -> str:
    letters = wording.chart_letters()
    return letters[cell.best] + (letters[cell.otherwise].lower() if cell.otherwise else "")


def chart_key(chart: Chart) -> list[tuple[str, str, str]]:
    """Each code that the chart has, with its move and its meaning."""
    cells = {cell for rows in chart.values() for row in rows.values() for cell in row}
    return sorted((cell_code(cell), cell.best, _meaning(cell)) for cell in cells)


def _meaning(cell: Cell) -> str:
    if not cell.otherwise:
        return str(wording.MOVES[cell.best])
    moves = {"best": wording.MOVES[cell.best], "otherwise": wording.MOVES[cell.otherwise]}
    return _("%(best)s; if you cannot: %(otherwise)s") % moves
