"""The five kinds of table, and all that differs between them.

`TableState` picks one when it loads a table. The rest of the code asks `state.format`.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto

from tables.models import Table


class Timeout(Enum):
    """What happens to a player who lets the time to bet pass. A late move always stands."""

    SITS_OUT = auto()  # So the time runs from the first bet: until then nobody is kept waiting.
    BETS_MINIMUM = auto()  # So the time runs from when betting opens.


@dataclass(frozen=True, kw_only=True)
class Format:
    has_company: bool = False  # Several people sit here, and anyone with the link can watch.
    has_host: bool = False  # Players come and go, and one of them runs the table.
    timeout: Timeout | None = None  # None if there is no clock.
    in_chips: bool = False  # Each player bets from their match entry, not from their euros.
    fixed_rounds: bool = False  # It closes after the match's rounds, or at the match's deadline.
    coach_speaks: bool = True  # Hints, corrections and the count.
    keeps_shoe: bool = True  # In a game that has one.
    same_cards: bool = False  # As at the match's other tables, so the seeds are the match's.

    @property
    def has_clock(self) -> bool:
        return self.timeout is not None


ALONE = Format()
SHARED = Format(has_company=True, has_host=True, timeout=Timeout.SITS_OUT)
TABLE_MATCH = Format(
    has_company=True,
    timeout=Timeout.BETS_MINIMUM,
    in_chips=True,
    fixed_rounds=True,
    coach_speaks=False,
)
AGAINST_COMPUTERS = replace(TABLE_MATCH, timeout=None)  # One person keeps nobody waiting.
DUPLICATE = Format(
    in_chips=True,
    fixed_rounds=True,
    coach_speaks=False,
    keeps_shoe=False,  # Or one player's draws would shift their later deals.
    same_cards=True,
)


def format_of(table: Table) -> Format:
    if table.match and table.match.duplicate:
        return DUPLICATE
    if table.match:
        return AGAINST_COMPUTERS if table.size - table.computers == 1 else TABLE_MATCH
    return SHARED if table.size > 1 else ALONE
