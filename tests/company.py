"""Several players at one table."""

from datetime import timedelta

from django.db.models import F

from tables.models import Bet, HouseRules, Player, Round
from tables.services import clock, play, shared_tables
from tests.helpers import rig

# Three seats with 20 each against the dealer's 19: two cards a seat, dealt round by round.
THREE_TWENTIES = "T T T T T T T 9"


def gather(names="Ada Bo Cy", slug="casino", size=None, **options):
    players = [Player.objects.create_user(name) for name in names.split()]
    game = HouseRules.objects.get(slug=slug)
    table = shared_tables.open_table(players[0], game.pk, size or max(2, len(players)), **options)
    for player in players[1:]:
        shared_tables.sit_down(table.pk, player)
    return table, players


def bet(table, player, amount=1000, seed=""):
    return play.place_bet(table.pk, player, clock.current(table.pk).round.pk, amount, seed)


def deal(table, players, ranks=THREE_TWENTIES):
    rig(table, ranks, "\n" * (len(players) - 1))
    return [bet(table, player) for player in players][-1]


def wait(seconds):
    """Let time pass, by moving every stored deadline and bet back."""
    Round.objects.update(deadline=F("deadline") - timedelta(seconds=seconds))
    Bet.objects.update(placed_at=F("placed_at") - timedelta(seconds=seconds))
