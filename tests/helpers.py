"""Ways to get a known round through the real shuffle and the real services."""

import hashlib
import itertools
import uuid
from functools import cache

from tables.engine import Card, Deck, Move
from tables.models import Account, HouseRules, Round, TableState
from tables.services import ledger, play, seating


@cache
def seed_for(ranks, client_seed="", decks=1):
    """A server seed whose deck starts with cards of these values, such as "T 9 6 7"; ? is any.

    The search takes about 13 times longer for each card that is not a ten.
    """
    wanted = [rank != "?" and Card(rank, "S").value for rank in ranks.split()]
    for attempt in itertools.count():
        seed = hashlib.sha256(str(attempt).encode()).hexdigest()
        deck = Deck.seeded(seed, client_seed, decks)
        if all(value in (deck.deal_card().value, False) for value in wanted):
            return seed


def rig(table, ranks, client_seed=""):
    """Make the table's open round deal these ranks: player, dealer, player, hole card, draws."""
    seed = seed_for(ranks, client_seed, table.game.decks)
    Round.objects.filter(table=table, state="betting").update(server_seed=seed)


def table_of(player, slug="classic"):
    return seating.own_table(player, HouseRules.objects.get(slug=slug))


def move(table, player, name):
    round_ = TableState.load(table.pk).round
    return play.make_move(table.pk, player, round_.pk, round_.step, Move(name))


def play_round(player, ranks="T T T 9", moves="stand", bet=1000, slug="classic"):
    """Play a round as far as the moves go, and return it. By default 20 beats 19."""
    table = table_of(player, slug)
    rig(table, ranks)
    round_id = TableState.load(table.pk).round.pk
    play.place_bet(table.pk, player, round_id, bet)
    for name in moves.split():
        move(table, player, name)
    return Round.objects.get(pk=round_id)


def balance(player):
    return Account.objects.get(pk=player.pk).balance


def set_balance(player, cents):
    ledger.adjust(player, cents - balance(player), reason="test", author=player, key=uuid.uuid4())
