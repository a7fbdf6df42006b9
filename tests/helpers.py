"""Known players and rounds, made through the real services.

Page tests reach the services through this module and shared_table.py alone.
"""

import uuid
from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from tables.accounts.services import passwords, players
from tables.core import ledger
from tables.engine import Move
from tables.history import services as round_links
from tables.models import Account, HouseRules, Player, Round
from tables.play.services import bets_and_moves, hints, sittings
from tests import decks


def put_presets_back():
    """A transactional test flushes them."""
    if not HouseRules.objects.exists():
        for name in ("0002_presets", "0017_more_presets"):
            migration = import_module(f"tables.migrations.{name}")
            migration.add_presets(apps, SimpleNamespace(connection=connection))


def new_player(name, **fields):
    """With the starting balance. The account's id is never the player's, so a mix-up shows."""
    player = Player.objects.create_user(name, **fields)
    Account.objects.filter(player=player).update(id=player.pk * 1000 + 100_000)
    player.refresh_from_db()
    ledger.pay_starting_balance(player.account)
    return player


def new_admin(name, password):
    return new_player(name, password=password, is_staff=True, is_superuser=True)


def delete_player(player):
    players.delete_player(player)


def set_suspended(player, suspended):
    players.set_suspended(player, suspended, author=Player(is_superuser=True))


def set_coach(player, mode):
    hints.set_coach(player, mode)


def password_link(player, author):
    return passwords.make_link(player, author=author)


def open_round(table):
    return Round.objects.filter(table=table.pk).latest("number")


def rig(table, ranks, client_seed=""):
    """Make the table's open round deal these cards: player, dealer, player, hole card, draws.

    See decks.py for how to write them. The client seed matters only to the real shuffle.
    """
    betting = Round.objects.filter(table=table, state="betting")
    if decks.can_stack():
        for seed in betting.values_list("server_seed", flat=True):
            decks.stack(seed, ranks, table.game.decks, table.game.pack)
    else:
        betting.update(server_seed=decks.seed_for(ranks, client_seed, table.game.decks))


def table_of(player, slug="classic"):
    return sittings.table_alone(player, HouseRules.objects.get(slug=slug))


def move(table, player, name):
    round_ = open_round(table)
    return bets_and_moves.make_move(table.pk, player, round_.pk, round_.step, Move(name))


def play_round(player, ranks="T T T 9", moves="stand", bet=1000, slug="classic"):
    """Play a round as far as the moves go, and return it. By default 20 beats 19."""
    table = table_of(player, slug)
    rig(table, ranks)
    round_id = open_round(table).pk
    bets_and_moves.place_bet(table.pk, player, round_id, bet)
    for name in moves.split():
        move(table, player, name)
    return Round.objects.get(pk=round_id)


def balance(player):
    return Account.objects.get(player=player).balance


def adjust_balance(player, cents, reason="test"):
    ledger.adjust(player, cents, reason=reason, author=player, key=uuid.uuid4())


def set_balance(player, cents):
    adjust_balance(player, cents - balance(player))


def share_token(bet):
    round_links.make_round_link(bet)
    bet.refresh_from_db()
    return bet.share_token
