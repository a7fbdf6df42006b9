"""House rules, which are frozen from the first bet on."""

import uuid
from collections.abc import Collection

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from tables.core.locking import WriteConflict
from tables.models import HouseRules, Round
from tables.models.games import RULE_FIELDS
from tables.models.rounds import new_server_seed

from . import strategies


def freeze_rules(game: HouseRules) -> None:
    """Mark the game as in use, unless an admin has changed its rules since they were read."""
    if game.in_use:
        return
    as_read = {field: getattr(game, field) for field in RULE_FIELDS}
    if not HouseRules.objects.filter(pk=game.pk, **as_read).update(in_use=True):
        raise WriteConflict


def lock_game(game: HouseRules) -> HouseRules:
    """Read it again. A first bet, or a new match, then comes wholly before or after an edit.

    Later bets must not wait for the lock: each holds its round, which `save_game` updates.
    """
    return HouseRules.objects.select_for_update(no_key=game.in_use).get(pk=game.pk)


@transaction.atomic
def save_game(game: HouseRules, changed_fields: Collection[str]) -> None:
    game.save()
    if set(changed_fields) & set(RULE_FIELDS):
        _outdate_tables(game)
        transaction.on_commit(lambda: strategies.prepare(game))
    _refresh_tables_with_company(game)


@transaction.atomic
def retire(game: HouseRules) -> None:
    HouseRules.objects.filter(pk=game.pk).update(retired=True)
    _refresh_tables_with_company(game)


def list_game(game: HouseRules) -> None:
    HouseRules.objects.filter(pk=game.pk).update(unlisted=False)


def _refresh_tables_with_company(game: HouseRules) -> None:
    """Gives their open rounds a new revision, so that every browser fetches its table again."""
    rounds = Round.objects.open().filter(table__game=game, table__size__gt=1)
    rounds.update(revision=F("revision") + 1, changed_at=timezone.now())


def _outdate_tables(game: HouseRules) -> None:
    """Renews the game's unplayed rounds, so that no bet comes from a page with the old rules."""
    for round_id in list(
        Round.objects.filter(table__game=game, bets=None).values_list("pk", flat=True)
    ):
        Round.objects.filter(pk=round_id).update(id=uuid.uuid4(), server_seed=new_server_seed())
