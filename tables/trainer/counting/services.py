"""Keeping a player's answers in the counting drills."""

from django.db import transaction

from tables.coach.counting_drills import Grade
from tables.core.locking import lock_open_account
from tables.core.refusals import check_choice, check_range
from tables.models import Player
from tables.models.counting_answers import CountingDrill

SEEDS = 2**62


@transaction.atomic
def keep_answer(player: Player, drill: str, seed: int, answer: str, grade: Grade) -> None:
    """Stores the answer, if it is the player's first to this question."""
    check_choice("drill", drill, CountingDrill.values)
    check_range("seed", seed, 0, SEEDS)
    if lock_open_account(player):
        player.counting_answers.get_or_create(
            drill=drill,
            seed=seed,
            defaults={"answer": answer, "right": grade.right, "found": grade.found},
        )
