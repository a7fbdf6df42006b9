from django.db import models
from django.db.models import Q

from tables.coach import course
from tables.coach.drills import parse_drill
from tables.coach.review import Situation
from tables.engine import Move

from .games import HouseRules
from .players import Player
from .strategies import rules_key


class CourseRunQuerySet(models.QuerySet["CourseRun"]):
    def of(self, player_id: int | None, game: HouseRules) -> "CourseRunQuerySet":
        return self.filter(player_id=player_id or 0).in_game(game)

    def in_game(self, game: HouseRules) -> "CourseRunQuerySet":
        """Oldest first. An admin may have changed the game's rules since an earlier run."""
        return self.filter(game=game, rules=rules_key(game.rules)).order_by("pk")


class CourseRun(models.Model):
    """One go at a stage of the course, or at its test."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="course_runs")
    game = models.ForeignKey(HouseRules, models.CASCADE, related_name="+")
    rules = models.TextField()
    stage = models.CharField(max_length=9)
    questions = models.TextField()  # A line for each: the hand, then the upcard.
    answers = models.TextField(blank=True)  # The moves so far.
    right = models.PositiveSmallIntegerField(default=0)
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = CourseRunQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "game", "rules", "stage"],
                condition=Q(finished_at=None),
                name="one_open_course_run",
            )
        ]

    def __str__(self) -> str:
        return f"{self.stage}: {self.right} of {self.length}"

    @property
    def length(self) -> int:
        return len(self.questions.splitlines())

    @property
    def moves(self) -> list[Move]:
        return [Move(answer) for answer in self.answers.split()]

    @property
    def is_complete(self) -> bool:
        return len(self.moves) == self.length

    @property
    def pass_mark(self) -> int:
        return course.pass_mark(self.stage, self.length)

    @property
    def passed(self) -> bool:
        return self.right >= self.pass_mark

    def situation(self, number: int) -> Situation:
        """The question with that number, from 1. It offers only the moves taught so far."""
        asked = parse_drill(self.game.rules, self.questions.splitlines()[number - 1])
        options = asked.options & course.MOVES[self.stage]
        return asked._replace(options=options, strategy=self.game.strategy)

    def is_right(self, number: int) -> bool:
        return not self.situation(number).judge(self.moves[number - 1])[1]

    def accepts(self, move: Move) -> bool:
        return not self.is_complete and move in self.situation(len(self.moves) + 1).options

    def add_answer(self, move: Move) -> None:
        """In memory only."""
        self.answers = " ".join([*self.moves, move])
        self.right += self.is_right(len(self.moves))
