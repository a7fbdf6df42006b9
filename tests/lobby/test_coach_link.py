"""Where "Coach" in the header leads, and the coach's remark at the table."""

import pytest

from tables.models import HouseRules
from tests.helpers import play_round, table_of
from tests.markup import one, select, text


def follow(client, path):
    return client.get(one(client.get(path), "header a[href^='/coach/']")["href"]).url


def test_a_newcomer_practises_classic_blackjack(visitor):
    assert follow(visitor, "/") == "/games/classic/train/"


def test_without_classic_another_blackjack_game_comes_before_17_and_4(visitor):
    HouseRules.objects.filter(slug="classic").update(retired=True)
    assert follow(visitor, "/") == "/games/casino/train/"


def test_a_games_page_keeps_its_game(visitor):
    assert follow(visitor, "/games/17-und-4/") == "/games/17-und-4/train/"


def test_the_table_comes_before_the_last_game(owner, player):
    play_round(player)
    table = table_of(player, "casino")
    assert follow(owner, table.get_absolute_url()) == "/games/casino/train/"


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
    assert visitor.get("/coach/", {"game": slug}).url == "/games/classic/train/"


def test_the_remark_on_a_finished_round_leads_to_its_review(owner, player):
    table = play_round(player, "2 T 3 9", moves="stand").table
    link = one(owner.get(table.get_absolute_url()), ".correction a")["href"]
    address, _, anchor = link.partition("#")
    assert "“Hit” was best" in text(owner.get(address), f"#{anchor}")


def test_in_mid_round_the_remark_has_no_link(owner, player):
    table = play_round(player, "T 6 7 9 2", moves="hit").table
    remark = one(owner.get(table.get_absolute_url()), ".correction")
    assert not select(remark, "a")
