"""What players see of computer players at a table outside a match."""

import pytest

from tables.models import Table
from tables.play.services.computer_seats import set_computers
from tests import clock
from tests.conftest import client_of
from tests.helpers import move, new_player, rig
from tests.markup import attributes, select, text, texts
from tests.play.shared_table import bet, gather, sit_down
from tests.play.test_pushed import TOKEN, push, viewer_of
from tests.web_client import HTMX, Sitting, fill, hook, submit


def seats(page):
    """The bot at each position that is drawn, or None for a person."""
    drawn = [
        (int(each["data-position"]), each.get("data-computer")) for each in select(page, ".other")
    ]
    assert len(dict(drawn)) == len(drawn)
    return dict(drawn)


def page_of(table, player):
    return client_of(player).get(table.get_absolute_url())


def choose(sitting, number):
    return fill(sitting.get(), "#computers-form", computers=number).send(htmx=True)


def test_the_choice_is_remembered_and_the_seats_stay_where_they_are_at_the_deal(owner, player):
    sitting = Sitting(owner, player, "casino")
    assert attributes(sitting.get(), "[name=computers] option", "value") == list("0123456")
    page = submit(sitting.get(), "#computers-form", computers="3")
    assert text(page, "[name=computers] [selected]") == "3"
    assert seats(page) == {0: "counter", 2: "cautious", 3: "chart"}
    assert not select(page, "[data-events], #clock, script[src*=live]")
    dealt = sitting.deal("T T T T T T T T T 9")
    assert seats(dealt) == seats(page)
    assert attributes(dealt, ".other", "data-place") == attributes(page, ".other", "data-place")


@pytest.mark.parametrize("number", [0, 1, 6])
def test_a_change_in_mid_round_holds_from_the_next_deal(owner, player, number):
    sitting = Sitting(owner, player, "casino")
    choose(sitting, 2)
    before = seats(sitting.deal("T T T T T T T 9"))
    assert seats(choose(sitting, number)) == before
    result = sitting.press("stand")
    assert len(select(result, ".other [data-card]")) == 4
    assert len(seats(result)) == max(2, number)
    assert len(seats(sitting.deal())) == number


@pytest.mark.parametrize("number", ["7", "-1"])
def test_too_many_or_too_few_are_refused_with_the_range(owner, player, number):
    page = choose(Sitting(owner, player, "casino"), number)
    assert "from 0 to 6" in text(page, ".notice")
    assert seats(page) == {}


def test_a_person_with_a_computers_name_has_no_emblem(games):
    table, (ada, _copycat) = gather("Ada Copycat", size=6, computers=4)
    page = page_of(table, ada)
    assert sum("Copycat" in name for name in texts(page, ".other .name")) == 2
    assert len(select(page, "[data-computer] .emblem")) == len(select(page, ".other .emblem")) == 4


def test_a_table_opens_with_computers_and_one_seat_is_the_hosts(owner, stranger):
    form, fields = owner.get("/tables/new/"), {"seats": "3", "listed": "on"}
    refused = submit(form, "main form", computers="3", **fields)
    assert "at most 2" in text(refused, ".errorlist")
    assert not Table.objects.exists()
    page = submit(form, "main form", computers="2", **fields)
    assert len(seats(page)) == len(select(page, "#roster .emblem")) == 2
    assert "start now" in text(page, "#invitation")
    assert "2 computer players" in text(stranger.get("/friends/"), "#to-join")
    assert not select(stranger.get(Table.objects.get().get_absolute_url()), "[name=computers]")


def test_people_take_the_empty_seat_first_and_a_computer_plays_its_hand_out(games):
    table, (ada,) = gather("Ada", size=3, computers=1)
    sit_down(table, bo := new_player("Bo"))
    assert seats(page_of(table, ada)) == {1: None, 2: "chart"}
    rig(table, "T T T T T T T 9")
    bet(table, ada)
    bet(table, bo)
    sit_down(table, cy := new_player("Cy"))
    assert seats(page_of(table, ada)) == {1: None, 2: "chart"}
    assert "next round" in text(page_of(table, cy), "#dock")
    move(table, ada, "stand")
    move(table, bo, "stand")
    for viewer in ada, cy:
        assert len(select(page_of(table, viewer), "[data-computer] [data-card]")) == 2
    assert hook(page_of(table, cy), "state") == "betting"
    bet(table, cy)
    assert seats(page_of(table, ada)) == {1: None, 2: None}


def test_a_person_who_takes_a_computers_seat_between_rounds_appears_at_once(games):
    table, (ada,) = gather("Ada", size=2, computers=1)
    rig(table, "T T T T T 9")
    bet(table, ada)
    move(table, ada, "stand")
    sit_down(table, new_player("Bo"))
    assert seats(page_of(table, ada)) == {1: None}


def test_a_computer_reacts_only_once_the_round_is_over_and_a_push_says_the_same(games):
    clock.wait(0, tick=False)
    table, (ada,) = gather("Ada")
    set_computers(table.pk, ada, 1)
    rig(table, "T A T T K 9")
    bet(table, ada)
    assert not select(page_of(table, ada), ".reaction")
    move(table, ada, "stand")
    client = client_of(ada)
    viewer = viewer_of(client, table)
    fragment = client.get(table.get_absolute_url(), headers=HTMX)
    assert "Wow!" in text(fragment, "[data-computer] .reaction")
    assert push(table, [viewer])[viewer].html == TOKEN.sub("", fragment.text)
