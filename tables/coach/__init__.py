"""Exact odds, by counting. The coach is given a hand, an upcard and rules: it never sees a deck."""

from .planning import outlook
from .side_bets import side_bet_edge
from .values import expected_return, insurance_value, move_values

__all__ = ["expected_return", "insurance_value", "move_values", "outlook", "side_bet_edge"]
