"""Rounds dealt by the real shuffle from a shoe that lasts."""

import hashlib

from tables.models import HouseRules, Round
from tables.play.services import bets_and_moves
from tables.play.services.table_state import TableState
from tests.helpers import move, open_round


def small_shoe():
    """One deck, shuffled at 26 cards: after about five rounds."""
    return HouseRules.objects.create(name="Small shoe", slug="small", penetration=50)


def fix_seed(table):
    """So that every run deals the same cards."""
    round_ = open_round(table)
    seed = hashlib.sha256(str(round_.number).encode()).hexdigest()
    Round.objects.filter(pk=round_.pk).update(server_seed=seed)
    return round_


def bet_at(table, *players):
    round_ = fix_seed(table)
    for player in players:
        bets_and_moves.place_bet(table.pk, player, round_.pk, max(100, table.game.min_bet))
    return Round.objects.get(pk=round_.pk)


def play_at(table, *players):
    """A round in which everyone stands."""
    round_ = bet_at(table, *players)
    while bet := (state := TableState.load(table.pk)).bet_to_move:
        move(table, bet.player, "stand" if "stand" in state.engine.legal_moves() else "decline")
    return Round.objects.get(pk=round_.pk)


def cards_of(round_):
    """Sorted, from what is stored."""
    hands = [card for bet in round_.bets.all() for hand in bet.hands for card in hand]
    return sorted([*round_.dealer_cards.split(), *hands])
