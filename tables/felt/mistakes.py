"""A kind of mistake, in words."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from tables.engine import Rules
from tables.models import Mistake

from . import wording
from .advice import spot


@dataclass
class MistakeKind:
    """The same wrong move in the same kind of spot."""

    latest: Mistake
    times: int = 0
    cost: float = 0
    options: list[str] = field(default_factory=list)  # The sets of legal moves that it was among.

    @property
    def spot(self) -> str:
        latest, soft_aces = self.latest, self.latest.game.rules.has_soft_aces
        return spot(latest.shape, latest.total, latest.against, soft_aces=soft_aces)

    @property
    def move(self) -> str:
        return str(wording.MOVES[self.latest.move])

    @property
    def best(self) -> str:
        return str(wording.MOVES[self.latest.best])

    @property
    def correction(self) -> str:
        return _correction(self.latest.move, self.latest.best)


def mistake_text(rules: Rules, shape: str, total: int, against: int, move: str, best: str) -> str:
    cell = spot(shape, total, against, soft_aces=rules.has_soft_aces)
    return f"{cell}: {_correction(move, best)}"


def _correction(move: str, best: str) -> str:
    """What was done, and then what was right."""
    moves = {"move": wording.MOVES[move], "best": wording.MOVES[best]}
    return _("chose “%(move)s”, but “%(best)s” was right") % moves
