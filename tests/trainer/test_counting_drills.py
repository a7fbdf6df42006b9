from itertools import accumulate, count
from random import Random

import pytest

from tables.coach.counting import tag
from tables.coach.counting_drills import deal_index
from tables.engine import Card
from tables.felt.wording import signed
from tables.games.services import strategies
from tables.models import CountingAnswer, HouseRules
from tests.helpers import delete_player
from tests.markup import attributes, cards, figures, links, one, select, text, texts
from tests.web_client import fill, submit

DRILLS = "/games/shoe/counting/"
RUNNING = f"{DRILLS}?drill=running&seed=1"
TRUE = f"{DRILLS}?drill=true&seed=1"


def tags(page):
    return [tag(Card.from_code(code)) for code in cards(page)]


def answer(page, off_by=0):
    return submit(page, "#check", count=str(sum(tags(page)) + off_by))


def score(page):
    return figures(page)["Right answers"]


def test_the_right_running_count_is_right(owner):
    assert text(answer(owner.get(RUNNING)), "#verdict b") == "Right!"


def test_a_count_that_is_off_by_one_scores_nothing(owner):
    assert score(answer(owner.get(RUNNING), off_by=1)) == "0% 0 of 1"


def test_the_count_is_shown_card_by_card_afterwards(visitor):
    page = visitor.get(RUNNING)
    assert texts(answer(page), ".passing-cards b") == [*map(signed, accumulate(tags(page)))]


def test_the_question_does_not_show_the_count(visitor):
    assert not select(visitor.get(RUNNING), ".passing-cards b")


def test_speed_and_number_of_cards_are_remembered(visitor):
    visitor.get(f"{DRILLS}?speed=500&cards=30")
    page = visitor.get(DRILLS)
    assert len(cards(page)) == 30
    assert one(page, "#running")["data-speed"] == "500"


def test_a_broken_cookie_gives_the_usual_choices(visitor):
    visitor.cookies["counting"] = "drill=true&cards=7"
    assert len(cards(visitor.get(DRILLS))) == 10


def test_an_answer_sent_twice_counts_once(owner):
    page = owner.get(RUNNING)
    answer(page)
    assert score(answer(page)) == "100% 1 of 1"


def test_going_back_does_not_mend_a_wrong_answer(owner):
    page = owner.get(RUNNING)
    answer(page, off_by=1)
    again = answer(page)
    assert score(again) == "0% 0 of 1"
    assert "Only your first answer counts." in text(again, "#verdict")


def test_each_drill_has_its_own_accuracy(owner):
    answer(owner.get(RUNNING))
    assert score(owner.get(TRUE)) == "– 0 of 0"


def test_accuracy_is_the_players_own(owner, stranger):
    answer(owner.get(RUNNING))
    assert score(stranger.get(RUNNING)) == "– 0 of 0"


def test_a_visitors_score_runs_on(visitor):
    following = visitor.get(DRILLS + one(answer(visitor.get(RUNNING)), "#next")["href"])
    assert score(answer(following, off_by=1)) == "50% 1 of 2"


def test_deleting_a_player_deletes_their_answers(owner, player):
    answer(owner.get(RUNNING))
    assert CountingAnswer.objects.count() == 1
    delete_player(player)
    assert not CountingAnswer.objects.exists()


@pytest.mark.parametrize(
    ("typed", "read"),
    [("+3", 3), ("−2", -2), (" - 2 ", -2), ("1,5", 1.5), ("-.5", -0.5), ("＋３", 3), ("2.", 2)],
)
def test_a_true_count_is_read_as_people_type_it(owner, typed, read):
    submit(owner.get(TRUE), "#check", count=typed)
    assert float(CountingAnswer.objects.get().answer) == read


@pytest.mark.parametrize("typed", ["", "three", "1,5", "nan", "9" * 5000, "\0"])
def test_a_bad_running_count_is_explained_and_keeps_the_question(owner, typed):
    page = owner.get(RUNNING)
    refused = submit(page, "#check", count=typed)
    assert text(refused, "#count-error") == "Type a whole number, such as +3, 0 or −2."
    assert cards(refused) == cards(page)
    assert not CountingAnswer.objects.exists()


def test_the_working_divides_by_the_decks_that_the_tray_leaves(visitor):
    page = visitor.get(TRUE)
    left = 6 - int(one(page, ".tray rect")["height"]) / 52
    working = text(submit(page, "#check", count="0"), "#verdict")
    assert f"{text(page, '#given-count')} ÷ {left:.2f}" in working


@pytest.mark.parametrize("query", ["drill=x", "cards=1000", "seed=-1", "speed=1"])
def test_an_address_that_no_page_links_to_is_refused(visitor, query):
    assert visitor.get(f"{DRILLS}?{query}").status_code == 400


@pytest.fixture
def index_play(games, owner):
    """A page whose index play is not the chart's move, and its question."""
    game = games["shoe"]
    strategies.prepare(game)
    for seed in count():
        question = deal_index(game.rules, game.strategy, Random(seed))
        if question.play is not question.situation.chart_move:
            return owner.get(f"{DRILLS}?drill=index&seed={seed}"), question


def test_the_index_play_counts_as_found(index_play):
    page, question = index_play
    assert figures(submit(page, f"#{question.play.value}"))["Index plays found"] == "100% 1 of 1"


def test_the_charts_move_is_no_mistake_but_finds_no_index_play(index_play):
    page, question = index_play
    result = submit(page, f"#{question.situation.chart_move.value}")
    assert text(result, "#verdict b").startswith("Right by the chart.")
    assert figures(result) == {"Index plays found": "0% 0 of 1", "Without a mistake": "100% 1 of 1"}


def test_a_move_that_the_hand_does_not_have_is_refused(index_play):
    assert fill(index_play[0], "#dock").tampered(move="fold").send().status_code == 400


@pytest.mark.parametrize("slug", ["casino", "skat"])
def test_a_game_without_a_count_leads_to_one_that_has(visitor, slug):
    assert attributes(visitor.get(f"/games/{slug}/counting/"), "#no-count a", "href") == [DRILLS]


def test_with_no_such_game_on_offer_a_player_can_make_one(visitor):
    HouseRules.objects.filter(slug="shoe").update(retired=True)
    (link,) = links(one(visitor.get("/games/casino/counting/"), "#no-count"))
    chosen = "[name=penetration] [selected], [name=penetration][checked]"
    assert attributes(visitor.get(link), chosen, "value") == ["75"]
