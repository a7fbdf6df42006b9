"""The table shows the shoe, tells the count only when asked, and asks for it now and then."""

import pytest

from tables.engine.cards import NEW_PACKS, codes
from tables.models import Player, Round
from tests.conftest import client_of
from tests.helpers import move, play_round, set_coach
from tests.markup import attributes, one, select, text
from tests.play.shared_table import deal, gather
from tests.web_client import Sitting, fill

MINUS_THREE = "T T T 9"


@pytest.fixture
def at(owner, player):
    set_coach(player, "off")
    return Sitting(owner, player, "shoe")


@pytest.fixture
def asked(at, player):
    """The question is open, and the running count is −9."""
    fill(at.get(), "#counting", ask_count="on").send(htmx=True)
    for _ in range(3):
        play_round(player, MINUS_THREE, slug="shoe")
    return at


def discard(table, cards):
    open_round = Round.objects.open().filter(table=table)
    open_round.update(seen=codes((NEW_PACKS["full"] * 6)[:cards]))


def answer(at, count):
    return at.press("check-count", count=count)


def score(at):
    return text(at.get(), "#count-score")


def test_a_new_shoe_is_full_and_says_so(at):
    page = at.get()
    assert text(page, "#cards-left") == "312"
    assert text(page, "#shoe-news") == "A freshly shuffled shoe."


def test_cards_on_the_felt_are_in_neither_the_shoe_nor_the_tray(at, player):
    play_round(player, slug="shoe")
    page = at.deal()
    assert attributes(page, ".holder rect", "height") == ["4", "304"]
    assert attributes(page, ".holder svg", "aria-label") == [
        "Discard tray: 4 of 312 cards",
        "Shoe: 304 of 312 cards left. The cut card lies before the last 78.",
    ]


def test_the_shoe_goes_on_one_card_before_the_cut_card(at):
    discard(at.table, 229)
    assert select(at.deal(), "#shoe-news") == []


def test_the_cut_card_ends_the_shoe_and_leads_to_its_review(at, player):
    discard(at.table, 230)
    assert "last round of this shoe" in text(at.deal(), "#shoe-news")
    page = at.press("stand")
    assert "The cards are shuffled" in text(page, "#shoe-news")
    assert one(page, "#shoe-news a")["href"] == f"/shoes/{player.bets.get().round.shoe}/"
    assert text(at.deal(), "#cards-left") == "308"


def test_the_count_is_nowhere_in_the_page_until_asked_for(at):
    assert "Running count" not in at.deal().text


def test_the_count_leaves_out_the_hole_card_and_needs_no_javascript(at):
    at.deal("2 3 4 T")
    page = at.form("show-count").send(follow=True)
    assert text(page, "#count") == "Running count +3, true count +0.5."


def test_the_next_card_hides_the_count_again(at):
    at.deal("2 3 4 T 5")
    at.press("show-count")
    assert select(at.press("hit"), "#count") == []


def test_the_count_has_the_others_cards_and_shows_only_to_who_asked(db, games):
    table, (ada, bo) = gather("Al Bo", "shoe")
    deal(table, [ada, bo], "2 3 4 5 6 T")
    page = Sitting(client_of(ada), ada, table=table).press("show-count")
    assert "Running count +5," in text(page, "#count")
    assert select(Sitting(client_of(bo), bo, table=table).get(), "#count") == []


def test_a_game_without_a_shoe_has_no_count(owner, player):
    page = Sitting(owner, player, "casino").send_unoffered("count/")
    assert "table with a shoe" in text(page, ".notice")


def test_the_table_asks_only_those_who_want_it(asked):
    assert select(asked.get(), "#count-question")
    page = fill(asked.get(), "#counting", ask_count=[]).send(htmx=True)
    assert select(page, "#count-question") == []


@pytest.mark.parametrize("typed", ["-9", "−9", " – 9 ", "－９", "-9,0"])
def test_an_answer_is_read_as_people_type_it(asked, typed):
    assert text(answer(asked, typed), "#count b") == "Right!"


def test_a_wrong_answer_is_told_the_right_count(asked):
    told = text(answer(asked, "+3"), "#count")
    assert told == "Not +3. Running count −9, true count −1.6. So far: 0 of 1 right."


def test_only_the_first_answer_counts(asked):
    form = asked.form("check-count", count="3")
    form.send()
    form.send()
    form.tampered(count="-9").send()
    assert score(asked) == "So far: 0 of 1 right."


@pytest.mark.parametrize("typed", ["", "nine", "1.5", "9" * 5000])
def test_what_is_no_count_is_explained_and_asked_again(asked, typed):
    assert "whole number" in text(answer(asked, typed), "#count-error")
    answer(asked, "-9")
    assert score(asked) == "So far: 1 of 1 right."


def test_the_question_does_not_hold_up_the_bet_and_ends_with_it(asked, player):
    form = asked.form("check-count", count="-9")
    assert select(asked.deal(), "#stand")
    assert "does not count" in text(form.send(htmx=True), ".notice")
    assert Player.objects.get(pk=player.pk).counts_answered == 0


def test_a_count_looked_at_in_the_last_round_is_not_asked(at, player):
    fill(at.get(), "#counting", ask_count="on").send(htmx=True)
    for moves in ("stand", "stand", ""):
        play_round(player, moves=moves, slug="shoe")
    at.press("show-count")
    move(at.table, player, "stand")
    assert select(at.get(), "#count-question") == []
