"""Who may give a login code to someone else, and for which accounts."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from tables.models import Match, Member, Player

HOST_HELPS_FOR = timedelta(days=1)  # After the match's end.


def helped_by(helper: Player | None = None) -> QuerySet[Player]:
    """The accounts that were made through a link of this leader or host, or of any.

    An account with a password, with staff rights or with a group of its own is never among them.
    """
    if settings.USER_HEADER:  # With sign-on there are no login codes.
        return Player.objects.none()
    leaders, matches = Member.objects.leaders(), Match.objects.all()
    if helper:
        leaders, matches = leaders.filter(player=helper), matches.filter(host=helper)
    still_a_member = Member.objects.present().filter(
        player=OuterRef("pk"), group=OuterRef("made_in_group")
    )
    in_group = Q(Exists(still_a_member), made_in_group__in=leaders.values("group"))
    in_match = Q(made_in_match__in=matches.open_since(timezone.now() - HOST_HELPS_FOR))
    return (
        Player.objects.filter(in_group | in_match, password__startswith=UNUSABLE_PASSWORD_PREFIX)
        .filter(is_active=True, is_staff=False, is_superuser=False)
        .exclude(pk__in=Member.objects.leaders().values("player"))
    )
