"""Removing expired sessions, and deleting idle players who have no password."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from tables.accounts.services import players
from tables.core.database import empty_write_ahead_log
from tables.models import Account, Bet, Entry, Match, Member, Player
from tables.names import name_order

SESSIONS_AT_ONCE = 500  # Moves get their turn between two batches.
# A request that is under way saves its session later than it works out the expiry.
LONGEST_REQUEST = timedelta(minutes=1)


def expired_sessions() -> QuerySet[Session]:
    return Session.objects.filter(expire_date__lt=timezone.now())


def remove_expired_sessions() -> int:
    removed = 0
    while keys := list(expired_sessions().values_list("pk", flat=True)[:SESSIONS_AT_ONCE]):
        removed += expired_sessions().filter(pk__in=keys).delete()[0]
    return removed


def idle_players(since: datetime) -> list[Player]:
    """Those who have neither visited, logged in, bet nor been in an open match since then.

    The members of a group that has had an open match since then are not idle either.
    """
    # Visits renew a session only now and then, so the last one may be that much later.
    visitors = _with_session_saved(since - timedelta(seconds=settings.RENEW_LOGIN_EVERY))
    idle = [player for player in _idle_but_for_visits(since) if player.pk not in visitors]
    return sorted(idle, key=lambda player: name_order(player.name))


def delete_idle_players(listed: Iterable[Player], since: datetime, listed_at: datetime) -> int:
    """Each is looked at again, since the site runs on after `idle_players` has listed them."""
    deleted = 0
    visitors: set[int] = set()
    looked_at = listed_at
    for player in listed:
        with transaction.atomic():
            # A bet, a new password or a link of this moment is either seen below, or waits.
            Account.objects.select_for_update().get(player=player)
            player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
            previous, looked_at = looked_at, timezone.now()
            visitors |= _with_session_saved(previous - LONGEST_REQUEST)
            if player.pk in visitors or not _idle_but_for_visits(since).filter(pk=player.pk):
                continue
            players.close_and_erase(player)
        players.leave_every_table(player)  # An open hand stands, and its payout goes to the bank.
        deleted += 1
    transaction.on_commit(lambda: empty_write_ahead_log(milliseconds=100))
    return deleted


def _idle_but_for_visits(since: datetime) -> QuerySet[Player]:
    links_expired = timezone.now() - timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
    bets = Bet.objects.filter(player=OuterRef("pk"))
    matches = Match.objects.open_since(since)
    entries = Entry.objects.filter(match__in=matches, removed=False)
    played = Exists(bets.filter(placed_at__gte=since)) | Q(pk__in=entries.values("player"))
    busy_bots = Player.objects.filter(played, owner=OuterRef("pk"))
    members = Member.objects.present().filter(group__in=matches.values("group"))
    return (
        Player.objects.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX)
        .filter(is_staff=False, is_superuser=False, deleted_at=None, joined_at__lt=since)
        .filter(identity=None)  # Like a password, the sign-on lets them come back.
        .filter(owner=None)  # A bot goes only with its owner, whom its play keeps from being idle.
        .exclude(Exists(busy_bots))
        .exclude(Q(last_login__gte=since) | Q(link_made_at__gte=links_expired))
        .exclude(Exists(bets.filter(placed_at__gte=since)))
        .exclude(Q(pk__in=matches.values("host")) | Q(pk__in=entries.values("player")))
        .exclude(pk__in=members.values("player"))
    )


def _with_session_saved(since: datetime) -> set[int]:
    """The players' ids. A session does not store when it was saved, but its expiry tells."""
    expiry = since + timedelta(seconds=settings.SESSION_COOKIE_AGE)
    sessions = Session.objects.filter(expire_date__gte=expiry).iterator()
    ids = (session.get_decoded().get(SESSION_KEY) for session in sessions)
    return {int(player_id) for player_id in ids if player_id}
