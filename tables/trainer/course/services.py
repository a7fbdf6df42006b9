"""Starting a stage of the course or its test, and answering its questions."""

from random import Random

from django.db import transaction
from django.utils import timezone

from tables.coach.course import Stage, choose_spots
from tables.coach.drills import deal_spot
from tables.core.locking import lock_open_account
from tables.engine import Move
from tables.engine.cards import codes
from tables.models import CourseRun, HouseRules, Player
from tables.models.strategies import rules_key
from tables.trainer.progress.services import record_answer

random = Random()


def _deal(game: HouseRules, stage: Stage) -> CourseRun:
    spots = choose_spots(game.strategy, stage, random)
    hands = [deal_spot(game.rules, game.strategy, spot, random) for spot in spots]
    questions = "\n".join(codes([*hand.cards, hand.upcard]) for hand in hands)
    return CourseRun(game=game, rules=rules_key(game.rules), stage=stage.name, questions=questions)


def start(player: Player, game: HouseRules, stage: Stage) -> None:
    """Deals a new run, unless one is open: its questions stay until they are answered."""
    run = _deal(game, stage)
    with transaction.atomic():
        runs = CourseRun.objects.of(player.pk, game)
        if lock_open_account(player) and not runs.filter(stage=stage.name, finished_at=None):
            run.player = player
            run.save()


def answer(run: CourseRun, move: Move) -> None:
    """Answer the next question, unless another request has done so since `run` was read."""
    situation, earlier = run.situation(len(run.moves) + 1), run.answers
    run.add_answer(move)
    finished_at = timezone.now() if run.is_complete else None
    with transaction.atomic():
        if not lock_open_account(run.player):
            return
        unchanged = CourseRun.objects.filter(pk=run.pk, answers=earlier)
        if unchanged.update(answers=run.answers, right=run.right, finished_at=finished_at):
            record_answer(run.player, run.game, situation, move)
            if finished_at:
                keep_latest_and_best(run)


def keep_latest_and_best(run: CourseRun) -> None:
    """Deletes the player's other finished runs of this run's stage."""
    runs = run.player.course_runs.filter(game=run.game_id, rules=run.rules, stage=run.stage)
    if finished := runs.exclude(finished_at=None):
        latest, best = finished.latest("finished_at", "pk"), finished.earliest("-right", "pk")
        finished.exclude(pk__in=[latest.pk, best.pk]).delete()
