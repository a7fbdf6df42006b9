"""Keeping a player's answers in the counting drills."""

from django.db import transaction

from tables.coach.counting_drills import Grade
from tables.core.locking import lock_open_account
from tables.models import Player


@transaction.atomic
def keep_answer(player: Player, drill: str, seed: int, answer: str, grade: Grade) -> None:
    """Stores the answer, if it is the player's first to this question."""
    if lock_open_account(player):
        player.counting_answers.get_or_create(
            drill=drill,
            seed=seed,
            defaults={"answer": answer, "right": grade.right, "found": grade.found},
        )
