"""What lies on the felt: chips, lettering, and the other players' seats."""

import pytest

from tables.felt.chips import chip_stack
from tables.felt.layout import OtherSeat, around_the_viewer
from tables.play.services import sittings
from tests.helpers import move, new_player, play_round
from tests.markup import select, texts
from tests.play.shared_table import deal, gather, sit_down


def look(client, player, table):
    client.force_login(player)
    return client.get(table.get_absolute_url())


@pytest.mark.parametrize("cents", [0, 25, 50, 375, 3500, 99_999, 100_000, 10**12 + 150])
def test_a_stack_of_chips_adds_up_to_its_amount(cents):
    assert sum(chip.cents for chip in chip_stack(cents)) == cents


def test_a_fortune_is_a_short_stack():
    assert [chip.name for chip in chip_stack(10**12 + 150)] == ["plaque", "1", "half"]


def test_a_blackjacks_winnings_lie_beside_its_stake(client, games):
    player = new_player("Ada")
    table = play_round(player, "A 9 K 9", "", 1000, "casino").table
    stacks = select(look(client, player, table), ".own .chip-stack")
    chips = [[chip["class"].split()[0] for chip in select(stack, "i")] for stack in stacks]
    assert chips == [["chip-10"], ["chip-10", "chip-5"]]


@pytest.mark.parametrize(
    ("slug", "last_line"),
    [("casino", "Insurance pays 2:1"), ("17-und-4", "A tie goes to the bank")],
)
def test_the_lettering_follows_the_rules(client, games, slug, last_line):
    table, (ada,) = gather("Ada", slug)
    assert texts(look(client, ada, table), ".motto text")[-1] == last_line


def test_play_goes_round_the_viewer_to_the_left():
    others = [OtherSeat(position, "", None) for position in (0, 1, 3, 4, 6)]
    places = [other.place for other in around_the_viewer(others, own_position=2)]
    assert places == ["right-2", "right-1", "left-1", "left-2", "left-3"]


def finish_without_bo():
    table, (ada, bo, cy) = gather()
    deal(table, [ada, bo, cy])
    sittings.leave(table.pk, bo)
    move(table, ada, "stand")
    move(table, cy, "stand")
    return table, ada


def test_the_cards_of_someone_who_left_stay_for_the_result(client, games):
    table, ada = finish_without_bo()
    assert texts(look(client, ada, table), "#seat-1 .total") == ["20"]


def test_a_newcomer_takes_over_that_seat(client, games):
    table, ada = finish_without_bo()
    sit_down(table, new_player("Di"))
    assert texts(look(client, ada, table), "#seat-1 .name") == ["Di"]
