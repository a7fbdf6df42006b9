"""No page pays for all the tables that others have left."""

import pytest

from tables.models import Bet
from tables.play.services import deadlines
from tests.clock import wait

from .shared_table import deal, gather

LEFT, MOST = 5, 2


@pytest.fixture(autouse=True)
def players(games, monkeypatch):
    monkeypatch.setattr(deadlines.settle_overdue, "__defaults__", (MOST,))
    tables = [gather(f"Ada{n} Bo{n} Cy{n}", size=4, listed=True) for n in range(LEFT)]
    for table, seated in tables:
        deal(table, seated)
    wait(3600)
    return tables[0][1]


def tables_in_play():
    return Bet.objects.in_play().values("round").distinct().count()


def test_the_front_page_settles_nothing(client):
    assert client.get("/").status_code == 200
    assert tables_in_play() == LEFT


@pytest.mark.parametrize("path", ["/", "/history/"])
def test_a_players_page_settles_only_their_own_table(client, players, path):
    client.force_login(players[0])
    assert client.get(path).status_code == 200
    assert tables_in_play() == LEFT - 1 and not players[0].bets.in_play()


@pytest.mark.parametrize("path", ["/friends/", "/games/casino/leaderboard/"])
def test_a_list_settles_a_few_tables_each_time(client, path, django_assert_max_num_queries):
    for left in (3, 1, 0):
        with django_assert_max_num_queries(20 + 70 * MOST):
            page = client.get(path).text
        assert tables_in_play() == left
        assert "3 of 4 seats" not in page
