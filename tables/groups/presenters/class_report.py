"""What a class's leaders see: how far each pupil is, and which hands the class gets wrong.

Skill and mistakes come only from the matches that count in the current season.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Sum

from tables.coach.learning import Level, level_of
from tables.core.money import format_number
from tables.felt import advice, wording
from tables.felt.mistakes import mistake_text
from tables.models import CourseRun, Entry, Group, HouseRules, Match, Mistake, Player, Progress
from tables.models.mistakes import MistakeQuerySet
from tables.trainer.course.presenters.stages import StageProgress, steps_of

HANDS_LISTED = 10
SKILLS_LISTED = 5  # The latest, on the page. The CSV has all.


class Pupil(NamedTuple):
    name: str
    stages: list[StageProgress]
    known: int
    skills: list[str]  # For each match, the cost of mistakes per 100 chips bet, or "".
    mistake: str
    times: int

    @property
    def passed(self) -> int:
        return sum(stage.passed for stage in self.stages)

    @property
    def latest_skills(self) -> list[str]:
        return self.skills[-SKILLS_LISTED:]


class MissedHand(NamedTuple):
    spot: str
    best: str
    pupils: int
    times: int


@dataclass
class ClassReport:
    pupils: list[Pupil]
    cells: int  # In the game's chart.
    matches: list[Match]  # The earliest first.
    hands: list[MissedHand]


def class_report(group: Group, game: HouseRules) -> ClassReport:
    """The course, the chart and the mistakes are this game's. Skill is from every game."""
    members = group.members.present().filter(leader_since=None).select_related("player")
    players = sorted((each.player for each in members), key=lambda player: player.name_order)
    ids = [player.pk for player in players]
    counted = Match.objects.counted().filter(group=group, season=group.season)
    matches = list(counted.order_by("ended_at", "pk"))
    graded = Entry.objects.filter(match__in=counted, player__in=ids)
    skills = {
        (player_id, match_id): format_number(skill, grouped=False)
        for player_id, match_id, skill in graded.values_list("player", "match", "skill")
        if skill is not None
    }
    runs = defaultdict(list)
    for run in CourseRun.objects.in_game(game).filter(player__in=ids):
        runs[run.player_id].append(run)
    memories = Progress.objects.memories_of_each(ids, game)
    mistakes = Mistake.objects.filter(match__in=counted, player__in=ids, game=game)
    commonest, spots = mistakes.commonest(), game.strategy.spots

    def pupil(player: Player) -> Pupil:
        kind, times = commonest.get(player.pk, ((), 0))
        return Pupil(
            name=player.name,
            stages=steps_of(game, runs[player.pk]),
            known=sum(level_of(memories[player.pk].get(spot)) is Level.KNOWN for spot in spots),
            skills=[skills.get((player.pk, match.pk), "") for match in matches],
            mistake=mistake_text(game.rules, *kind) if kind else "",
            times=times,
        )

    return ClassReport([*map(pupil, players)], len(spots), matches, _missed_hands(mistakes, game))


def _missed_hands(mistakes: MistakeQuerySet, game: HouseRules) -> list[MissedHand]:
    """Those that the most pupils got wrong."""
    cell = ("shape", "total", "against", "best")
    rows = (
        mistakes.values_list(*cell)
        .annotate(pupils=Count("player", distinct=True), times=Count("pk"), lost=Sum("cost"))
        .order_by("-pupils", "-lost", *cell)[:HANDS_LISTED]
    )
    return [
        MissedHand(
            advice.spot(shape, total, against, soft_aces=game.rules.has_soft_aces),
            str(wording.MOVES[best]),
            pupils,
            times,
        )
        for shape, total, against, best, pupils, times, _lost in rows
    ]
