"""A kind of mistake, in words."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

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
        return spot(self.latest.shape, self.latest.total, self.latest.against)

    @property
    def move(self) -> str:
        return str(wording.MOVES[self.latest.move])

    @property
    def best(self) -> str:
        return str(wording.MOVES[self.latest.best])


def mistake_text(shape: str, total: int, against: int, move: str, best: str) -> str:
    moves = {"best": wording.MOVES[best], "move": wording.MOVES[move]}
    correction = _("“%(best)s”, not “%(move)s”") % moves
    return f"{spot(shape, total, against)}: {correction}"
