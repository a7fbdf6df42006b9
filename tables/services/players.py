"""Joining, suspending and deleting players."""

from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from blackjack_site.data import empty_write_ahead_log
from tables.models import Account, Player, Transfer

from . import ledger, shared_tables
from .errors import Refused


def sign_up(name: str) -> Player:
    try:
        return Player.objects.create_user(name)
    except IntegrityError:
        raise Refused(_("That name is taken. Choose another, or log in if it is yours.")) from None


def set_suspended(player: Player, suspended: bool) -> None:
    Player.objects.filter(pk=player.pk, deleted_at=None).update(is_active=not suspended)


def set_ranked(player: Player, ranked: bool) -> None:
    Player.objects.filter(pk=player.pk).update(ranked=ranked)


def delete_player(player: Player) -> None:
    """Stand the open hands, return the balance to the bank and erase the name."""
    admins = Player.objects.filter(is_superuser=True, is_active=True)
    if player.is_superuser and not admins.exclude(pk=player.pk).exists():
        raise Refused(_("You are the only admin. Make someone else a superuser first."))
    _leave_every_table(player)
    with transaction.atomic():
        account = ledger.lock_account(player.pk)
        account.closed = True
        account.save()
        ledger.empty_if_closed(account)
        _erase_traces(player)
        player.name = player.name_key = f"#{player.pk}"  # No one can choose a name with a #.
        player.is_active = player.is_staff = player.is_superuser = False
        player.deleted_at = timezone.now()
        player.set_unusable_password()  # This ends the logins on other devices.
        player.save()
    _leave_every_table(player)  # Another device may have bet just before the account closed.
    transaction.on_commit(empty_write_ahead_log)  # It holds earlier versions of the name's row.


def _leave_every_table(player: Player) -> None:
    tables = {*player.bets.in_play().values_list("round__table_id", flat=True)}
    tables |= {*player.seats.filter(left_at=None).values_list("table_id", flat=True)}
    for table_id in tables:
        shared_tables.walk_away(table_id, player)


def _erase_traces(player: Player) -> None:
    player.bets.shared().update(share_token="")
    AccessAttempt.objects.filter(username=player.name_key).delete()
    LogEntry.objects.filter(
        content_type__in=ContentType.objects.get_for_models(Player, Account).values(),
        object_id=str(player.pk),
    ).update(object_repr=f"#{player.pk}", change_message="")
    # The one change that a transfer ever sees: an admin's reason may name the player in any form.
    Transfer.objects.filter(account_id=player.pk).exclude(reason="").update(reason="…")
