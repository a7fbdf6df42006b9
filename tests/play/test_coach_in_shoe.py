"""The coach at a table with a shoe, and the strategy that is stored for each game."""

from unittest.mock import patch

import pytest

from tables.coach import move_values
from tables.coach.analysis import Analysis
from tables.engine import PRESETS, Move
from tables.engine.cards import from_codes
from tables.games.services import house_rules as game_services
from tables.models import Bet, Mistake, Round, StoredStrategy
from tables.models.strategies import strategy_for
from tests.helpers import play_round, set_balance, table_of
from tests.markup import select, text, texts
from tests.web_client import Sitting, offered, submit

LOW_CARDS = " ".join(rank + suit for rank in "23456" for suit in "SHDC" * 2)  # A count of +40.


@pytest.fixture
def at(owner, player):
    sitting = Sitting(owner, player, "shoe")
    Round.objects.filter(table=sitting.table).update(seen=LOW_CARDS)
    return sitting


def test_a_hint_values_the_moves_for_the_cards_seen(at):
    at.deal("TS 6S TH 9S")
    *hand, upcard = from_codes("TS TH 6S")
    split = move_values(PRESETS["shoe"], hand, upcard, from_codes(LOW_CARDS))[Move.SPLIT]
    page = at.press("hint")
    assert text(page, ".hint .best") == f"Split +€{10 * split:.2f}"
    assert "For the cards seen, that beats the chart’s “Stand”" in text(page, ".hint .note")


def test_a_hint_that_agrees_with_the_chart_has_no_note(at):
    at.deal("T 6 9 9")
    assert not select(at.press("hint"), ".hint .note")


def test_a_hint_says_when_the_discards_are_counted_in(at):
    nearly_all = " ".join(rank + suit for rank in "A3456789TJQK" for suit in "SHDC" * 6)
    Round.objects.filter(table=at.table).update(seen=nearly_all + " 2C" * 6 + " 2D" * 6)
    at.deal("2 2 2 2")
    assert "the discards are counted in" in text(at.press("hint"), ".hint .note")


def test_following_the_chart_is_graded_with_no_analysis_even_after_a_restart(at, caplog):
    strategy_for.cache_clear()
    with (
        patch.object(Analysis, "__init__", side_effect=AssertionError),
        patch("tables.coach.strategy.count_figures", side_effect=AssertionError),
        patch("tables.coach.review.move_values", side_effect=AssertionError),
    ):
        at.deal("T 6 T 9")
        at.press("stand")
    assert Bet.objects.get().unaided_right == 1
    assert "coach failed" not in caplog.text


def test_the_review_calls_the_charts_move_right_and_names_the_better_one(at, owner):
    at.deal("T 6 T 9")
    at.press("stand")
    page = owner.get(Bet.objects.get().round.get_absolute_url())
    assert text(page, "#review .verdict") == "Right by the chart."
    assert text(page, "#review .best dt") == "Split"


def test_a_mistake_in_a_shoe_is_practised_with_the_cards_that_had_been_seen(at, owner):
    at.deal("T 6 T 9 T")
    at.press("hit")
    assert Mistake.objects.get().best == "split"
    question = owner.get("/games/shoe/practice/?drill=mistakes")
    assert text(question, ".from-shoe") == "True count +7.5"
    assert "“Split” is right" in text(submit(question, "#split"))


def test_a_mistake_is_practised_without_the_move_that_could_not_be_paid(owner, player):
    set_balance(player, 105_00)
    play_round(player, "6 6 5 T T", bet=60_00, slug="casino")
    question = owner.get("/games/casino/practice/?drill=mistakes")
    assert "double" not in offered(question)
    assert "“Hit” is right" in text(submit(question, "#hit"))


def test_standing_on_10_and_2_against_4_is_right_as_the_chart_says(visitor):
    page = visitor.get("/games/casino/practice/", {"cards": "TS 2S 4S", "move": "stand"})
    assert "“Stand” is right" in text(page)
    assert "beats the chart’s “Stand” by €0.01" in text(page, ".hint .note")


def test_a_game_with_a_shoe_lists_its_indices_and_edges(visitor):
    page = visitor.get("/games/shoe/")
    assert texts(page, ".indices tbody tr")[0] == "Insurance No insurance +3 Insure"
    assert texts(page, ".edges .gain th")[0] == "+1"


def test_a_game_without_a_shoe_lists_none(visitor):
    assert not select(visitor.get("/games/casino/"), "#counting")


def test_changing_unused_rules_renews_the_stored_strategy(
    player, django_capture_on_commit_callbacks
):
    game = table_of(player).game
    game.double = "any"
    with django_capture_on_commit_callbacks(execute=True):
        game_services.save_game(game, ["double"])
    assert "double" in str(StoredStrategy.objects.get().figures["chart"])
