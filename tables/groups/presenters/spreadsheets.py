"""A season's standings and a class's report, as rows for a CSV file."""

from django.template.defaultfilters import floatformat
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.models import Group, Match
from tables.web.spreadsheets import as_text

from .class_report import ClassReport, Pupil
from .season import scores_by_season


def standings_rows(group: Group, season: int) -> list[list[object]]:
    """The headings are the same in every language, for programs that read them."""
    scores = sorted(scores_by_season(group)[season], key=lambda score: -score.points)
    return [
        ["name", "matches", "points", "skill_points"],
        *(
            [as_text(str(player)), matches, floatformat(points), floatformat(skill_points)]
            for player, matches, points, skill_points, _former in scores
        ),
    ]


def class_rows(report: ClassReport) -> list[list[object]]:
    headings: list[object] = [
        _("Name"),
        _("Stages passed"),
        _("Stages"),
        _("Hands known"),
        _("Hands in the chart"),
        _("Commonest mistake"),
        _("Times"),
        *(_skill_heading(number, match) for number, match in enumerate(report.matches, 1)),
    ]
    return [headings, *(_cells(pupil, report.cells) for pupil in report.pupils)]


def _cells(pupil: Pupil, chart_size: int) -> list[object]:
    course = [pupil.passed, len(pupil.stages)]
    mistake = [pupil.mistake, pupil.times or None]
    return [as_text(pupil.name), *course, pupil.known, chart_size, *mistake, *pupil.skills]


def _skill_heading(number: int, match: Match) -> str:
    title = f"{number}. {timezone.localdate(match.started_at)} {match.name}".strip()
    return as_text(f"{_('Cost of mistakes per 100 chips bet')}: {title}")
