import pytest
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
        bet.player.account,
    ):
        assert stored(row) == stored(type(row).objects.get(pk=row.pk))
    assert Bet.objects.filter(placed_at=bet.placed_at, round=Round.objects.get(number=1)).exists()


@pytest.mark.parametrize("move", ["hit", "split"])
def test_a_move_mid_round_takes_at_most_eight_queries(owner, player, move):
    at = Sitting(owner, player, "casino")
    at.deal("2 T 2 T")
    form = at.form(move)
    with CaptureQueriesContext(connection) as queries:
        at.send(form)
    assert Round.objects.get().moves == move
    assert len([query for query in queries if "SAVEPOINT" not in query["sql"]]) <= 8
