"""Joining, suspending and deleting players."""

from uuid import UUID

from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from tables.core import ledger
from tables.core.database import empty_write_ahead_log
from tables.core.faults import log_broken_round
from tables.core.locking import retry_on_conflict
from tables.core.refusals import Code, Refused, check_choice
from tables.groups.services import members
from tables.matches.services import entries
from tables.models import Account, Player
from tables.models.rounds import BrokenRound
from tables.play.services import sittings


def check_may_manage(
    player: Player, author: Player, if_staff: Code = Code.STAFF_NEEDS_SUPERUSER
) -> None:
    """Only a superuser decides who gets into a staff account. A bot follows its owner."""
    if (player.is_staff or player.is_superuser) and not author.is_superuser:
        raise Refused(if_staff)
    if player.owner_id:
        raise Refused(Code.BOT_GOES_WITH_OWNER)


def set_suspended(player: Player, suspended: bool, *, author: Player) -> bool:
    """Suspends the player and their bots, or lifts that, and returns whether it was a change.

    A change ends the player's set-password links.
    """
    check_may_manage(player, author)
    if player == author:
        raise Refused(Code.SUSPENDING_SELF)
    to_change = _with_bots(player).filter(deleted_at=None, is_active=suspended)
    changed = bool(to_change.update(is_active=not suspended, link_number=F("link_number") + 1))
    if suspended:  # Nobody should wait for them, and a table of theirs needs another host.
        _leave(player, _shared_tables_of(player))
        for each in _with_bots(player):
            entries.withdraw_everywhere(each)
    return changed


def _with_bots(player: Player) -> QuerySet[Player]:
    return Player.objects.filter(Q(pk=player.pk) | Q(owner=player))


def save_rights(player: Player) -> None:
    # A full save could undo a new password or a suspension of the same moment.
    player.save(update_fields=["is_staff", "is_superuser"])


def set_preferences(player: Player, *, pace: str, sound: bool, use_keys: bool) -> None:
    check_choice("pace", pace, Player.Pace.values)
    Player.objects.filter(pk=player.pk).update(pace=pace, sound=sound, use_keys=use_keys)


def delete_player(player: Player) -> None:
    """Stand the open hands, return the balance to the bank and erase the name. Bots go too."""
    if player.owner_id:
        raise Refused(Code.BOT_GOES_WITH_OWNER)
    admins = Player.objects.filter(is_superuser=True, is_active=True)
    if player.is_superuser and not admins.exclude(pk=player.pk).exists():
        raise Refused(Code.LAST_ADMIN)
    leave_every_table(player)
    close_and_erase(player)
    leave_every_table(player)  # Another device may have bet just before the account closed.
    # The log holds earlier versions of the name's row. Every move waits while we do.
    transaction.on_commit(lambda: empty_write_ahead_log(milliseconds=100))


def leave_every_table(player: Player) -> None:
    for bot in player.bots.all():
        leave_every_table(bot)
    with_bets = {*player.bets.in_play().values_list("round__table_id", flat=True)}
    _leave(player, with_bets | _shared_tables_of(player))
    entries.withdraw_everywhere(player)


def _shared_tables_of(player: Player) -> set[UUID]:
    seats = player.seats.filter(Q(left_at=None) | Q(lapsed=True, table__host=player))
    return {*seats.filter(table__size__gt=1, table__match=None).values_list("table_id", flat=True)}


def _leave(player: Player, tables: set[UUID]) -> None:
    for table_id in tables:
        try:
            sittings.leave(table_id, player, for_good=True)
        except BrokenRound as broken:  # Once it is void, its refund goes on to the bank.
            log_broken_round(broken)


@retry_on_conflict
@transaction.atomic
def close_and_erase(player: Player) -> None:
    account = Account.objects.get(player=player)
    account.closed = True
    ledger.save(account, *ledger.empty_if_closed(account))
    for bot in player.bots.filter(deleted_at=None):
        close_and_erase(bot)
    _erase_traces(player, account)
    player.name = player.name_key = f"#{player.pk}"  # No one can choose a name with a #.
    player.name_shape = player.name_order = player.token_hash = ""
    player.made_in_group = player.made_in_match = player.login_code_at = player.identity = None
    player.is_active = player.is_staff = player.is_superuser = False
    player.deleted_at = timezone.now()
    player.set_unusable_password()  # This ends the logins on other devices.
    player.save()


def _erase_traces(player: Player, account: Account) -> None:
    player.bets.with_link().update(share_token="")
    player.progress.all().delete()
    player.games_made.update(maker=None)
    player.daily_tries.all().delete()
    player.counting_answers.all().delete()
    player.course_runs.all().delete()
    player.login_codes.all().delete()
    members.forget(player)
    former_keys = player.former_names.reserved().values_list("name_key", flat=True)
    AccessAttempt.objects.filter(username__in=[player.name_key, *former_keys]).delete()
    player.former_names.all().delete()
    for row in (player, account):
        LogEntry.objects.filter(
            content_type=ContentType.objects.get_for_model(row), object_id=str(row.pk)
        ).update(object_repr=f"#{player.pk}", change_message="")
    # The one change that a transfer ever sees: an admin's reason may name the player in any form.
    account.transfers.exclude(reason="").update(reason="…")
