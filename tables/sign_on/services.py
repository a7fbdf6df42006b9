"""Linking an identity to a player."""

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from tables.accounts.services.players import check_may_manage
from tables.core import sign_ups
from tables.core.refusals import Code, Refused
from tables.models import Player


def create_player(identity: str, name: str, address: str) -> Player:
    """A new player, or the one that a first sending of the same form has just made."""
    try:
        return sign_ups.create_if_admitted(name, address, "", "", {"identity": identity})
    except Refused:
        if player := Player.objects.filter(identity=identity).first():
            return player
        raise


def link_own(player: Player, identity: str) -> Player:
    """For someone who has shown that the account is theirs. It never replaces another's link."""
    if not _store(Player.objects.filter(pk=player.pk, identity=None), identity):
        player.refresh_from_db(fields=["identity"])
        if player.identity != identity:
            raise Refused(Code.LINKED_ALREADY)
    player.identity = identity
    return player


def set_by_admin(player: Player, identity: str, *, author: Player) -> bool:
    """An empty identity unlinks. Returns whether that was a change."""
    check_may_manage(player, author)
    new = identity or None
    return _store(Player.objects.filter(pk=player.pk).exclude(identity=new), new)


def _store(players: QuerySet[Player], identity: str | None) -> bool:
    try:
        with transaction.atomic():
            return bool(players.filter(deleted_at=None).update(identity=identity))
    except IntegrityError:
        holder = Player.objects.filter(identity=identity).first()
        raise Refused(Code.IDENTITY_IN_USE, name=str(holder)) from None
