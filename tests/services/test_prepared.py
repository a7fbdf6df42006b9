from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.models import Bet, Round, TableState
from tests.helpers import play_round
from tests.pages.table_client import Sitting


def stored(row):
    return {field.name: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_prepared_statements_read_and_write_what_the_orm_would(player):
    table = play_round(player, "T T 6 T").table
    state = TableState.load(table.pk)
    (bet,), (seat,) = state.previous.seated_bets, state.seats
    for row in (
        state.round,
        state.previous,
        state.table,
        state.table.game,
        bet,
        seat,
        seat.player.account,
    ):
        assert stored(row) == stored(type(row).objects.get(pk=row.pk))
    assert Bet.objects.filter(placed_at=bet.placed_at, round=Round.objects.get(number=1)).exists()


def test_a_move_mid_round_takes_at_most_eight_queries(owner, player):
    at = Sitting(owner, player)
    at.deal("2 T 2 T")
    hit = at.form("hit")
    with CaptureQueriesContext(connection) as queries:
        at.send(hit)
    assert Round.objects.get().moves == "hit"
    assert len(queries) <= 8  # The transaction's start and end included.
