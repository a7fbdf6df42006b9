"""Where /coach/ leads, and the coach's remark at the table."""

import pytest

from tests.helpers import play_round
from tests.markup import one, select, text


def test_the_coachs_address_leads_to_learn_whatever_one_has_played(owner, player):
    play_round(player)
    assert owner.get("/coach/").url == "/learn/"
    assert owner.get("/coach/?game=skat").url == "/learn/?game=skat"


@pytest.mark.parametrize("slug", ["poker", "\0"])
def test_an_unknown_game_is_passed_over(visitor, slug):
    assert visitor.get("/coach/", {"game": slug}, follow=True).status_code == 200


def test_the_remark_on_a_finished_round_leads_to_its_review(owner, player):
    table = play_round(player, "2 T 3 9", moves="stand").table
    link = one(owner.get(table.get_absolute_url()), ".correction a")["href"]
    address, _, anchor = link.partition("#")
    assert "“Hit” was best" in text(owner.get(address), f"#{anchor}")


def test_in_mid_round_the_remark_has_no_link(owner, player):
    table = play_round(player, "T 6 7 9 2", moves="hit").table
    remark = one(owner.get(table.get_absolute_url()), ".correction")
    assert not select(remark, "a")
