"""What a click costs the database at one's own table, the session and the player included."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.conftest import client_of
from tests.helpers import open_round, play_round, rig, table_of
from tests.markup import attributes
from tests.matches.helpers import entry_of, play_alone, start_match
from tests.web_client import TOKEN


def queries(client, table, action, **fields):
    token = attributes(client.get(table.get_absolute_url()), f"[name={TOKEN}]", "value")[0]
    round_ = open_round(table)
    form = {TOKEN: token, "round": round_.pk, "step": round_.step, **fields}
    with CaptureQueriesContext(connection) as made:
        client.post(reverse(action, args=[table.pk]), form, headers={"HX-Request": "true"})
    assert any(query["sql"].startswith("UPDATE") for query in made)  # It was not refused.
    return len([query for query in made if "SAVEPOINT" not in query["sql"]])


def test_a_bet(owner, player):
    rig(table_of(player), "T T T 9")
    assert queries(owner, table_of(player), "bet", bet="5") <= 8


def test_a_hit(owner, player):
    table = play_round(player, "2 T 3 9 4", moves="").table
    assert queries(owner, table, "move", move="hit") <= 5


@pytest.mark.parametrize("move", ["stand", "double"])
def test_a_last_move_that_is_a_mistake_and_wins(owner, player, move):
    table = play_round(player, "2 T 3 6 T T", moves="", slug="casino").table
    assert queries(owner, table, "move", move=move) <= 11


@pytest.mark.parametrize(("move", "cost"), [("hit", 5), ("stand", 12)])
def test_a_move_in_a_duplicate_match(games, move, cost):
    match, (ada, _) = start_match()
    play_alone(match, ada, "2 T 3 6 T T", moves="")
    assert queries(client_of(ada), entry_of(match, ada).table, "move", move=move) <= cost


def test_a_bet_in_a_duplicate_match(games):
    match, (ada, _) = start_match()
    table = entry_of(match, ada).table
    rig(table, "T T T 9")
    assert queries(client_of(ada), table, "bet", bet="5") <= 8
