"""What is waiting for a player: open rounds, tables, matches, rematches and groups."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.matches.presenters.summary import open_matches, title_of
from tables.models import Match, Player, Table
from tables.names import name_order


class MenuItem(NamedTuple):
    url: str
    icon: str
    title: str
    line: str
    button: str = ""  # With this label, the item posts to its address.


def waiting_for(player: Player) -> list[MenuItem]:
    """Open rounds first. A table with an open round is listed once, as that round."""
    rounds = [
        MenuItem(bet.round.table.get_absolute_url(), "play", _("Finish your round"), str(bet.game))
        for bet in player.bets.in_play().filter(match=None).select_related("game", "round__table")
    ]
    listed = {item.url for item in rounds}
    return rounds + [item for item in waiting_with_friends(player) if item.url not in listed]


def waiting_with_friends(player: Player) -> list[MenuItem]:
    tables = Table.objects.in_lobby(player.pk).filter(Q(own=True))
    return [*_matches(player), *_matches_to_join(player), *table_items(tables)]


def table_items(tables: Iterable[Table]) -> list[MenuItem]:
    """The tables come from `in_lobby()`, which counts the seats that are taken."""
    return [
        MenuItem(
            table.get_absolute_url(),
            "friends",
            _("%(host)s’s table") % {"host": table.host},
            _seats_line(table, table.taken),  # type: ignore[attr-defined]
        )
        for table in tables
    ]


def _seats_line(table: Table, taken: int) -> str:
    line = _("%(game)s · %(taken)d of %(size)d seats")
    line %= {"game": table.game, "taken": taken, "size": table.size}
    if not (computers := min(table.computers, table.size - taken)):
        return line
    words = ngettext(
        "%(count)d computer player, who makes room",
        "%(count)d computer players, who make room",
        computers,
    )
    return f"{line} · {words % {'count': computers}}"


def _matches(player: Player) -> list[MenuItem]:
    return [
        MenuItem(line.url, "trophy", line.title, f"{line.game} · {line.state}")
        for line in open_matches(player)
    ]


def _matches_to_join(player: Player) -> list[MenuItem]:
    """The matches of the player's groups, and their rematches, that they can still join."""
    invited = Q(group__isnull=False) | Q(pk__in=Match.objects.of(player).values("rematch"))
    matches = Match.objects.open_to(player.pk).filter(invited).exclude(host=player)
    return [_invitation(match) for match in matches.for_lists().order_by("-opened_at")]


def _invitation(match: Match) -> MenuItem:
    url = match.get_absolute_url()
    if match.group:
        line = f"{match.group} · {match.game}" if match.name else str(match.game)
        return MenuItem(url, "trophy", title_of(match), line, _("Join"))
    title = _("%(host)s invites you to a rematch") % {"host": match.host}
    return MenuItem(url, "trophy", title, str(match.game))


def group_items(player: Player) -> list[MenuItem]:
    members = player.memberships.present().select_related("group")
    return [
        MenuItem(
            group.get_absolute_url(),
            "flag",
            group.name,
            _("%(kind)s · season %(number)d")
            % {"kind": group.get_kind_display(), "number": group.season},
        )
        for group in sorted((each.group for each in members), key=lambda g: name_order(g.name))
    ]
