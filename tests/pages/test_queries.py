"""What a click costs the database at one's own table, the session and the player included."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.helpers import open_round, play_round, rig, table_of
from tests.markup import attributes
from tests.web_client import TOKEN


def queries(client, table, action, **fields):
    token = attributes(client.get(table.get_absolute_url()), f"[name={TOKEN}]", "value")[0]
    round_ = open_round(table)
    form = {TOKEN: token, "round": round_.pk, "step": round_.step, **fields}
    with CaptureQueriesContext(connection) as made:
        client.post(reverse(action, args=[table.pk]), form, headers={"HX-Request": "true"})
    return len([query for query in made if "SAVEPOINT" not in query["sql"]])


def test_a_bet(owner, player):
    rig(table_of(player), "T T T 9")
    assert queries(owner, table_of(player), "bet", bet="5") == 8


def test_a_hit(owner, player):
    table = play_round(player, "2 T 3 9 4", moves="").table
    assert queries(owner, table, "move", move="hit") == 5


@pytest.mark.parametrize("move", ["stand", "double"])
def test_a_last_move_that_is_a_mistake_and_wins(owner, player, move):
    table = play_round(player, "2 T 3 6 T T", moves="", slug="casino").table
    assert queries(owner, table, "move", move=move) == 11
