"""Several players at one table."""

from tables.models import HouseRules
from tables.play.services import bets_and_moves, deadlines, shared_tables
from tests.helpers import new_player, rig

# Three seats with 20 each against the dealer's 19: two cards a seat, dealt round by round.
THREE_TWENTIES = "T T T T T T T 9"


def gather(names="Ada Bo Cy", slug="casino", size=None, **options):
    players = [new_player(name) for name in names.split()]
    game = HouseRules.objects.get(slug=slug)
    table = shared_tables.open_table(players[0], game.pk, size or max(2, len(players)), **options)
    for player in players[1:]:
        sit_down(table, player)
    return table, players


def sit_down(table, player):
    shared_tables.sit_down(table.pk, player)


def bet(table, player, amount=1000, seed=""):
    return bets_and_moves.place_bet(
        table.pk, player, deadlines.load_and_settle(table.pk).round.pk, amount, seed
    )


def deal(table, players, ranks=THREE_TWENTIES):
    rig(table, ranks, "\n" * (len(players) - 1))
    return [bet(table, player) for player in players][-1]
