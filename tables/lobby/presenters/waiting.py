"""What is waiting for a player: open rounds, tables, matches and rematches."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.matches.presenters.summary import open_matches
from tables.models import Match, Player, Table


class MenuItem(NamedTuple):
    url: str
    icon: str
    title: str
    line: str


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
    return [*_matches(player), *_rematches(player), *table_items(tables)]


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


def _rematches(player: Player) -> list[MenuItem]:
    """The rematches of the player's matches that they have not joined, and still can."""
    rematches = (
        Match.objects.in_time()
        .filter(joining_open=True, pk__in=Match.objects.of(player).values("rematch"))
        .exclude(host=player)
        .exclude(entries__player=player)
        .select_related("game", "host")
    )
    title = _("%(host)s invites you to a rematch")
    return [
        MenuItem(match.get_absolute_url(), "trophy", title % {"host": match.host}, str(match.game))
        for match in rematches
    ]
