"""The host's table of a match as CSV, with one row for each player."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from tables.core.money import format_number
from tables.models import Match
from tables.web.spreadsheets import as_text

from .result import ResultRow, standings
from .summary import name_of


def match_spreadsheet(match: Match) -> list[list[object]]:
    headings: list[object] = [
        _("Name"),
        _("Place"),
        _("Rounds"),
        _("Chips"),
        f"{_('Accuracy')} (%)",
        _("Commonest mistake"),
        _("Times"),
        _("Place for skill"),
        _("Cost of mistakes per 100 chips bet"),
        _("Status"),
    ]
    rows = standings(match, match.host_id)
    return [headings, *map(_cells, rows)]


def _cells(row: ResultRow) -> list[object]:
    score = row.score
    return [
        as_text(name_of(score.player)),
        score.chips_place,
        score.rounds_done,
        format_number(score.chips, short=True, grouped=False),
        number_format(round(100 * score.right_moves / score.moves, 1), 1) if score.moves else None,
        row.mistake,
        row.times or None,
        score.skill_place,
        None if score.skill is None else format_number(score.skill, grouped=False),
        row.status,
    ]
