"""Matches, made and played through the real services."""

from unittest.mock import patch

from tables.matches.services import entries, lifecycle
from tables.models import Entry, HouseRules, Match
from tables.play.services import bets_and_moves, deadlines
from tests.helpers import move, new_player, rig

TWENTY_BEATS_19 = "T T T 9"


def open_short_match(*args, **settings):
    """It may have fewer rounds than the site allows, which keeps tests quick."""
    with patch.object(lifecycle, "FEWEST_ROUNDS", 1):
        return lifecycle.open_match(*args, **settings)


def open_match(mode="duplicate", names="Ada Bo", slug="casino", rounds=5, **settings):
    """The first player is the host, and all have joined."""
    players = [new_player(name) for name in names.split()]
    game = HouseRules.objects.get(slug=slug)
    match = open_short_match(players[0], game.pk, mode=mode, rounds=rounds, **settings)
    for player in players[1:]:
        entries.join(match.pk, player)
    return match, players


def start_match(*args, **settings):
    match, players = open_match(*args, **settings)
    lifecycle.start(match.pk, players[0], "host's seed")
    return now(match), players


def now(match):
    """As it is stored, with no deadline applied."""
    return Match.objects.get(pk=match.pk)


def entry_of(match, player):
    return Entry.objects.select_related("account", "table").get(match=match, player=player)


def chips(match, player):
    return entry_of(match, player).account.balance


def bet(match, player, amount=1000, seed=""):
    table = entry_of(match, player).table
    return bets_and_moves.place_bet(
        table.pk, player, deadlines.load_and_settle(table.pk).round.pk, amount, seed
    )


def play_alone(match, player, ranks=TWENTY_BEATS_19, moves="stand", amount=1000):
    """One round of a duplicate match. The cards then hold for everyone's round of this number."""
    table = entry_of(match, player).table
    rig(table, ranks, match.client_seed)
    bet(match, player, amount)
    for name in moves.split():
        move(table, player, name)


def play_as_dealt(match, players, rounds=1, amount=1000):
    """With the seeds' own cards: each player bets, and stands."""
    for _ in range(rounds):
        for player in players:
            bet(match, player, amount)
        for player in players:
            table = entry_of(match, player).table
            while to_move := (state := deadlines.load_and_settle(table.pk)).bet_to_move:
                move(table, to_move.player, "stand" if "stand" in state.options else "decline")


def play_together(match, players, amounts=None, dealer="T 9"):
    """One round at one table, in which everyone stands on 20."""
    table = entry_of(match, players[0]).table
    tens, (upcard, hole) = "T " * len(players), dealer.split()
    rig(table, f"{tens}{upcard} {tens}{hole}", "\n" * (len(players) - 1))
    for player, amount in zip(players, amounts or [1000] * len(players), strict=True):
        bet(match, player, amount)
    while to_move := deadlines.load_and_settle(table.pk).bet_to_move:
        move(table, to_move.player, "stand")
