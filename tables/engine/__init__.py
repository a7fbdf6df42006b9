"""The rules of the game: standard library only, with no I/O, clock or randomness."""

from .cards import Card, Deck
from .game import Game
from .hand import Hand
from .moves import IllegalMove, Move
from .players import Dealer, Player
from .rules import PRESETS, Rules

__all__ = [
    "PRESETS",
    "Card",
    "Dealer",
    "Deck",
    "Game",
    "Hand",
    "IllegalMove",
    "Move",
    "Player",
    "Rules",
]
