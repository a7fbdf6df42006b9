"""Keeping a player's answers in the counting drills."""

from django.db import transaction

from tables.coach.counting_drills import Grade
from tables.models import Account, Player


@transaction.atomic
def keep_answer(player: Player, drill: str, seed: int, answer: str, grade: Grade) -> None:
    """Only the first answer to a question is kept."""
    # The lock makes a deletion of this moment either come first, or erase the answer too.
    if not Account.objects.select_for_update().get(player=player).closed:
        player.counting_answers.get_or_create(
            drill=drill,
            seed=seed,
            defaults={"answer": answer, "right": grade.right, "found": grade.found},
        )
