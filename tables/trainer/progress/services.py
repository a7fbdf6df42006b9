"""Keeping an answer given in practice or in the course."""

from contextlib import suppress

from django.db import transaction
from django.db.models import F

from tables.coach.review import Situation
from tables.core import receipts
from tables.core.locking import WriteConflict, lock_open_account
from tables.engine import Move
from tables.models import HouseRules, Player
from tables.play.services.progress import Answer, save


def record_answer(
    player: Player, game: HouseRules, situation: Situation, move: Move, *, receipt: str = ""
) -> None:
    """An answer in practice. Of those with the same `receipt`, only the first counts."""
    _best, cost = situation.judge(move)
    with suppress(WriteConflict), transaction.atomic():
        if not lock_open_account(player):
            return
        if receipt:
            receipts.write(receipt, player)
        save([Answer(player.pk, game.pk, situation.spot, cost)])
        player.progress.filter(game=game, **situation.spot._asdict()).update(
            practised=F("practised") + 1, practised_right=F("practised_right") + int(not cost)
        )
