"""Keeping a player's answers in the counting drills."""

from django.db import transaction

from tables.coach.counting_drills import Grade
from tables.core.locking import lock_open_account
from tables.models import Player


@transaction.atomic
def keep_answer(player: Player, drill: str, seed: int, answer: str, grade: Grade) -> None:
    """Only the first answer to a question is kept."""
    if lock_open_account(player):
        player.counting_answers.get_or_create(
            drill=drill,
            seed=seed,
            defaults={"answer": answer, "right": grade.right, "found": grade.found},
        )
