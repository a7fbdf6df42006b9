"""Groups and their matches, made and played through the real services."""

from tables.groups.services import members, settings
from tables.matches.services import entries, lifecycle
from tables.models import HouseRules
from tests.helpers import new_player
from tests.matches.helpers import now, open_short_match, play_alone


def new_group(leader, kind="club", name="Thursdays", members=()):
    group = settings.create(leader, name, kind)
    for player in members:
        add(group, player)
    return group


def add(group, player):
    members.join(group.pk, player)
    return player


def new_member(group, name, **fields):
    """As if they had come by the group's link."""
    return add(group, new_player(name, made_in_group=group, **fields))


def member_id(group, player):
    return group.members.get(player=player).pk


def open_in(group, mode="duplicate", slug="casino", **settings):
    """A match of one round, hosted by the first leader, who does not play."""
    leader, game = group.members.leaders()[0].player, HouseRules.objects.get(slug=slug)
    settings = {"rounds": 1, "host_plays": False} | settings
    return open_short_match(leader, game.pk, mode=mode, group_id=group.pk, **settings)


def start_in(group, players, **settings):
    match = open_in(group, **settings)
    for player in players:
        entries.join(match.pk, player)
    lifecycle.start(match.pk, match.host)
    return now(match)


def play_in(group, bets, mistaken=(), **settings):
    """A whole match, in which each player wins their bet, in chips.

    All hold 11 against a dealer who busts. The `mistaken` stand, and the others hit.
    """
    match = start_in(group, bets, slug="classic", **settings)
    for player, chips in bets.items():
        moves = "stand" if player in mistaken else "hit stand"
        play_alone(match, player, "5 6 6 T 9 T", moves, chips * 100)
    lifecycle.end(match.pk, match.host)
    return now(match)
