"""The computer player of a duplicate match, which plays all its rounds as the match ends.

Until then it has no entry, table or bet, so nothing of its play can be seen or waited for.
"""

from tables.models import Entry, Match
from tables.models.players import Computer
from tables.play.services import advance, computers, saving
from tables.play.services.table_state import TableState

from . import chips_and_seats


def play(match: Match) -> None:
    """Plays until it has finished or is broke. Call it in the transaction of the end."""
    [player] = computers.players_for([Computer.CHART.value])
    entry = Entry.objects.create(match=match, player=player)
    chips_and_seats.seat(match, [entry])
    assert entry.table_id
    state = TableState.load(entry.table_id)
    while not state.table.closed:
        advance.add_bet(state, player, computers.choose_bet(state, player))
        advance.to_next_decision(state)
        saving.save(state)
