from tables.play.services.computer_seats import set_computers
from tables.play.services.table_state import TableState
from tests.helpers import move, table_of
from tests.shoes import bet_at, play_at


def with_computers(player, slug="shoe", computers=6):
    table = table_of(player, slug)
    set_computers(table.pk, player, computers)
    return table


def in_mid_round(table, *players):
    """Deals until a round waits for a person, and returns it."""
    while (round_ := bet_at(table, *players)).state != "playing":
        pass
    return round_


def stand(table, player):
    while (state := TableState.load(table.pk)).bet_to_move:
        move(table, player, "stand" if "stand" in state.options else "decline")


def finished_and_open(player):
    """One round of each kind with six computer players."""
    table = with_computers(player)
    return play_at(table, player), in_mid_round(table, player)
