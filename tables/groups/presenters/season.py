"""A group's season: its standings, its matches with their winners, and a plot of the points.

The number of queries does not grow with the members, the matches or the seasons.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Sum
from django.utils.translation import gettext as _

from tables.core.ranking import with_places
from tables.matches.presenters.summary import winners_text
from tables.models import Entry, Group, Match, Player
from tables.web.line_chart import MOST_SERIES, Chart, Series, line_chart


class SeasonScore(NamedTuple):
    player: Player
    matches: int = 0  # In which they got a place.
    points: float = 0
    skill_points: float = 0
    former: bool = False


class Champions(NamedTuple):
    season: int
    by_chips: str
    by_skill: str


class PastMatch(NamedTuple):
    id: UUID
    url: str
    name: str
    game: str
    started_at: datetime | None
    winners: str
    struck_out: bool


@dataclass
class Season:
    number: int
    is_current: bool
    by_skill: bool
    standings: list[tuple[int, SeasonScore]]  # With their places.
    champions: Champions  # While it lasts, those who lead.
    matches: list[PastMatch]  # The latest first.
    chart: Chart | None
    others: list[Champions]  # Of the other seasons that are over.


def season_page(group: Group, number: int, viewer_id: int, *, by_skill: bool = False) -> Season:
    column = "skill_points" if by_skill else "points"
    seasons = scores_by_season(group)
    listed = [score for score in seasons[number] if score.matches]
    standings = with_places(listed, key=lambda score: -getattr(score, column))
    ended = Match.objects.held().filter(group=group, season=number, ended_at__isnull=False)
    matches = list(ended.select_related("game").order_by("ended_at", "pk"))
    winners = defaultdict(list)
    for entry in Entry.objects.filter(match__in=ended, chips_place=1).select_related(
        "player__owner"
    ):
        winners[entry.match_id].append(entry.player)
    counted = [match for match in matches if winners[match.pk] and not match.struck_out]
    earlier = [each for each in range(group.season - 1, 0, -1) if each != number]
    return Season(
        number=number,
        is_current=number == group.season,
        by_skill=by_skill,
        standings=standings,
        champions=_champions(number, listed),
        matches=[_past_match(match, winners[match.pk]) for match in reversed(matches)],
        chart=_chart(counted, [score.player for _place, score in standings], viewer_id, column),
        others=[_champions(each, seasons[each]) for each in earlier],
    )


def scores_by_season(group: Group) -> dict[int, list[SeasonScore]]:
    """For each season, by name: every member, and each former member who has points in it."""
    scored = Entry.objects.filter(
        match__in=Match.objects.counted().filter(group=group), points__gt=0
    )
    totals = scored.values_list("match__season", "player").annotate(
        Count("pk"), Sum("points"), Sum("skill_points")
    )
    members = {
        each.player_id: each.player for each in group.members.present().select_related("player")
    }
    players = Player.objects.filter(pk__in=scored.values("player")).in_bulk()
    seasons = {
        number: {pk: SeasonScore(player) for pk, player in members.items()}
        for number in range(1, group.season + 1)
    }
    for number, pk, matches, points, skill_points in totals:
        # A match that ends meanwhile may bring a player or a season that was not read above.
        if pk in players and number in seasons:
            score = SeasonScore(players[pk], matches, points, skill_points, pk not in members)
            seasons[number][pk] = score
    return {
        number: sorted(scores.values(), key=lambda score: score.player.name_order)
        for number, scores in seasons.items()
    }


def _champions(number: int, scores: Sequence[SeasonScore]) -> Champions:
    def best(column: str) -> str:
        points = attrgetter(column)
        most = max(map(points, scores), default=0)
        return winners_text([score.player for score in scores if points(score) == most > 0])

    return Champions(number, best("points"), best("skill_points"))


def _past_match(match: Match, winners: list[Player]) -> PastMatch:
    return PastMatch(
        id=match.pk,
        url=match.get_absolute_url(),
        name=match.name,
        game=str(match.game),
        started_at=match.started_at,
        winners=winners_text(winners),
        struck_out=match.struck_out,
    )


def _chart(matches: list[Match], ranked: list[Player], viewer_id: int, column: str) -> Chart | None:
    """The points of the best few after each match. The viewer is always among them."""
    if not ranked:
        return None
    shown = ranked[:MOST_SERIES]
    if own := [player for player in ranked[MOST_SERIES:] if player.pk == viewer_id]:
        shown[-1:] = own
    entries = Entry.objects.filter(match__in=matches, player__in=shown)
    points = {(row[0], row[1]): row[2] for row in entries.values_list("player", "match", column)}

    def series(player: Player) -> Series:
        gains = (points.get((player.pk, match.pk), 0) for match in matches)
        return Series(str(player), list(enumerate(accumulate(gains, initial=0))))

    return line_chart(
        [series(player) for player in shown],
        description=_("The points of the leading players after each match"),
        x_title=_("Matches played"),
        x_label=str,
        y_label=str,
    )
