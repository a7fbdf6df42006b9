"""What a match changes at a table, in memory. Nothing here is saved until `commit`."""

from tables.models import Bet

from .table_state import TableState


def count_rounds(state: TableState) -> None:
    """Between rounds: note who has finished, and close the table once no person is left to bet."""
    assert state.match
    if state.table.closed and state.format.same_cards:
        return  # The match's end stood that round, so it finishes nobody's entry.
    done = state.round.number - 1
    for entry in state.entries.values():
        if entry.playing and not state.round.bet_of(entry.player_id):
            broke = state.account_of(entry.player_id).balance < state.table.game.min_bet
            finished = broke or done >= state.match.rounds
            if (done, finished) != (entry.rounds_done, entry.finished):
                state.update(entry, rounds_done=done, finished=finished)
    # A pace-setter plays on: it has a table without company, and so is not in `seats`.
    computers = {seat.player_id for seat in state.seats if seat.player.computer}
    if not any(entry.playing for pk, entry in state.entries.items() if pk not in computers):
        close(state)


def note_own_bet(state: TableState, player_id: int) -> None:
    """Clears the notice that the clock has bet for this player."""
    if (seat := state.seat_of(player_id)) and seat.clock_placed_bet:
        state.update(seat, clock_placed_bet=False)


def note_own_action(state: TableState) -> None:
    """Starts the count of idle rounds again, since an entrant has bet or moved."""
    if state.table.idle_rounds:
        state.update(state.table, idle_rounds=0)


def must_stand(state: TableState, bet: Bet) -> bool:
    """Whether the match's end, or the player's removal, takes this bet's decisions from them."""
    return state.format.fixed_rounds and (state.table.closed or bet.abandoned)


def close(state: TableState) -> None:
    """Closes the table: no more bets are taken, and open hands stand."""
    state.update(state.table, closed=True)
