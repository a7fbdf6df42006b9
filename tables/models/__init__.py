from .accounts import Account, Transfer
from .games import HouseRules
from .players import Player
from .rounds import Bet, Round
from .state import TableState
from .tables import Seat, Table

__all__ = [
    "Account",
    "Bet",
    "HouseRules",
    "Player",
    "Round",
    "Seat",
    "Table",
    "TableState",
    "Transfer",
]
