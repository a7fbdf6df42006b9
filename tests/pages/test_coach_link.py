"""Where "Coach" in the header leads."""

import pytest

from tables.models import HouseRules
from tests.helpers import play_round, table_of
from tests.markup import one


def follow(client, path):
    return client.get(one(client.get(path), "header a[href^='/coach/']")["href"]).url


def test_a_newcomer_practises_classic_blackjack(visitor):
    assert follow(visitor, "/") == "/games/classic/practice/"


def test_without_classic_another_blackjack_game_comes_before_17_and_4(visitor):
    HouseRules.objects.filter(slug="classic").update(retired=True)
    assert follow(visitor, "/") == "/games/casino/practice/"


def test_a_games_page_keeps_its_game(visitor):
    assert follow(visitor, "/games/17-und-4/") == "/games/17-und-4/practice/"


def test_the_table_comes_before_the_last_game(owner, player):
    play_round(player)
    table = table_of(player, "casino")
    assert follow(owner, table.get_absolute_url()) == "/games/casino/practice/"


def test_an_open_round_comes_before_the_last_game_and_gets_the_chart(owner, player):
    play_round(player, moves="", slug="casino")
    play_round(player)
    assert follow(owner, "/") == "/games/casino/"


def test_the_last_game_gets_its_statistics(owner, player):
    play_round(player)
    play_round(player, slug="casino")
    assert follow(owner, "/") == "/games/casino/statistics/"


@pytest.mark.parametrize("slug", ["poker", "\0"])
def test_an_unknown_game_is_passed_over(visitor, slug):
    assert visitor.get("/coach/", {"game": slug}).url == "/games/classic/practice/"
