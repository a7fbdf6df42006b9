"""A shoe's review sets a player's bets and decisions beside the count."""

import pytest

from tables.engine.cards import NEW_PACKS, codes
from tables.models import Round
from tests.conftest import client_of
from tests.helpers import play_round, table_of
from tests.markup import attributes, links, rows, select, text, texts

LOW_CARDS = [card for card in NEW_PACKS["full"] if card.value <= 6]


def review(client, round_):
    return client.get(f"/shoes/{round_.shoe}/")


def rich_shoe(player, bet=2000, cards="T T T 9"):
    """A round of €10 from a full shoe, and one after 40 low cards: a true count of +7.6."""
    play_round(player, slug="shoe")
    Round.objects.open().filter(table=table_of(player, "shoe")).update(seen=codes(LOW_CARDS * 2))
    return play_round(player, cards, bet=bet, slug="shoe")


def test_each_round_has_the_count_and_the_edge_at_its_bet(owner, player):
    page = review(owner, rich_shoe(player))
    first, second = rows(page)
    assert [first[1], second[1]] == ["0.0", "+7.6"]
    assert first[2] == "−0.46%"  # The game's house edge.
    assert second[2].startswith("+")
    assert [first[3], second[3]] == ["€10", "€20"]


def test_the_plot_marks_the_favourable_round_and_has_a_bar_for_each_bet(owner, player):
    page = review(owner, rich_shoe(player))
    assert attributes(page, "#plots .favourable", "x") == ["50.00%"] * 3
    assert attributes(page, "#plots .bet", "y1") == ["50.00%", "0.00%"]


@pytest.mark.parametrize(("bet", "words"), [(2000, "more"), (1000, "no more"), (500, "less")])
def test_the_verdict_compares_the_bets(owner, player, bet, words):
    assert f"You bet {words} when" in text(review(owner, rich_shoe(player, bet)), "#verdict")


def test_only_a_decision_that_the_cards_seen_changed_is_listed(owner, player):
    round_ = rich_shoe(player, cards="T 2 2 9 T")
    page = review(owner, round_)
    assert attributes(page, "#decisions a", "href") == [f"{round_.get_absolute_url()}#review"]
    assert "“Stand” beat the chart’s “Hit”" in text(page, "#decisions")


def test_a_round_in_play_is_left_out(owner, player):
    play_round(player, slug="shoe")
    page = review(owner, play_round(player, moves="", slug="shoe"))
    assert len(rows(page)) == 1
    assert select(page, "#in-play")


def test_a_broken_round_does_not_take_the_review_with_it(owner, player):
    round_ = rich_shoe(player)
    Round.objects.filter(pk=round_.pk).update(moves="fly")
    assert len(rows(review(owner, round_))) == 2


def test_a_rounds_page_leads_to_the_review(owner, player):
    round_ = play_round(player, slug="shoe")
    assert f"/shoes/{round_.shoe}/" in links(owner.get(round_.get_absolute_url()))


def test_a_stranger_finds_no_review(player, other):
    assert review(client_of(other), play_round(player, slug="shoe")).status_code == 404


def test_rounds_have_the_numbers_of_their_own_pages(owner, player):
    play_round(player)
    round_ = rich_shoe(player)
    page = review(owner, round_)
    assert text(owner.get(round_.get_absolute_url()), "h1") == "Round 3"
    assert [row[0] for row in rows(page)] == ["2", "3"]
    assert texts(page, "#plots text") == ["2", "3"]
