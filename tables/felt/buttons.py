"""The buttons for a hand's moves, with their keys."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.core.money import format_money
from tables.engine import Move

from . import wording

KEYS = {
    Move.HIT: "H J",
    Move.STAND: "S N",
    Move.DOUBLE: "D",
    Move.SPLIT: "P",
    Move.SURRENDER: "R",
    Move.INSURE: "I",
    Move.DECLINE: "N S",
}


class MoveButton(NamedTuple):
    move: str
    label: str
    keys: str
    unaffordable: str

    @property
    def key(self) -> str:
        return self.keys[0]


def move_buttons(
    options: frozenset[Move], bet: int = 0, balance: int = 0
) -> tuple[MoveButton, ...]:
    buttons = []
    for move in filter(options.__contains__, Move):
        cost, reason = move.cost(bet), ""
        if cost > balance:
            reason = _("needs %(amount)s") % {"amount": format_money(cost, short=True)}
        buttons.append(MoveButton(move.value, str(wording.MOVES[move]), KEYS[move], reason))
    return tuple(buttons)
