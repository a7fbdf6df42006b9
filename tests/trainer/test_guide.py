"""How to play, the guided hands, and the step into a real round."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.coach.drills import parse_drill
from tables.engine import PRESETS
from tables.felt import advice
from tables.models import HouseRules, Player
from tables.trainer.guide.presenters.guided_hands import HANDS, guided_hand
from tests.markup import attributes, cards, select, text, texts
from tests.web_client import fill, submit

GUIDE = "/learn/how-to-play/"


def follow_the_coach(visitor, slug):
    """Every page from How to play to the name form."""
    pages = [visitor.get(GUIDE, {"game": slug})]
    while not select(page := pages[-1], "#sign-up"):
        if link := attributes(page, "#start-guide, #onwards", "href"):
            pages.append(visitor.get(link[0]))
        else:
            pages.append(submit(page, "[name=move].primary"))
    return pages


@pytest.mark.parametrize(
    ("slug", "results"),
    [
        ("casino", ["You win €10", "You win €20", "You win €10"]),
        ("17-und-4", ["You win €10", "You win €10", "You lose €10"]),
    ],
)
def test_the_guided_hands_store_nothing_and_end_at_a_real_table(visitor, slug, results):
    with CaptureQueriesContext(connection) as queries:
        pages = follow_the_coach(visitor, slug)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert [result for page in pages for result in texts(page, ".result strong")] == results
    form = fill(pages[-1], "#sign-up", name="Ada")
    assert form.send().url == form.send().url == f"/play/{slug}/"
    assert Player.objects.filter(name_key="ada").count() == 1


def test_each_button_and_word_is_explained_once_on_the_way(visitor):
    _rules, *pages = follow_the_coach(visitor, "casino")
    explained = [word for page in pages for word in texts(page, ".meanings dt")]
    assert explained == [
        *["Hit", "Stand", "Double", "Surrender", "Insure", "Split"],
        *["Balance", "Deal", "Hint", "Fair", "House edge"],
    ]
    said = " ".join(text(page, "#lesson") for page in pages[:-1])
    for word in ("“bust”", "“soft”", "“hard”", "“push”", "“blackjack”", "3:2", "Your bet is"):
        assert word in said


@pytest.mark.parametrize("slug", ["casino", "17-und-4", "european", "skat"])
@pytest.mark.parametrize("number", range(1, HANDS + 1))
def test_every_line_of_play_comes_to_a_result(monkeypatch, slug, number):
    monkeypatch.setattr("tables.trainer.guide.presenters.guided_hands._tip", lambda *_: ("", None))
    lines = [[]]
    while lines:
        moves = lines.pop()
        view = guided_hand(PRESETS[slug], number, moves).round
        assert view.moves == moves
        assert bool(view.buttons) != bool(view.felt.result)
        lines += [[*moves, button.move] for button in view.buttons]


@pytest.mark.parametrize(
    ("slug", "told", "untold"),
    [
        ("casino", ["Surrender", "3:2", "below 17", "“push”"], ["always counts 11"]),
        ("classic", ["Stand", "“soft”"], ["Double", "Split", "Insure"]),
        ("shoe", ["Only a soft 17"], []),
        ("17-und-4", ["always counts 11", "below 16", "the bank wins"], ["“blackjack”", "push"]),
        ("skat", ["A jack counts 2", "two aces alone count 21"], ["king count 10"]),
    ],
)
def test_how_to_play_follows_the_games_rules(visitor, slug, told, untold):
    page = text(visitor.get(GUIDE, {"game": slug}), "main")
    assert [words for words in told + untold if words in page] == told


def test_moves_that_are_not_legal_are_left_out(visitor):
    page = visitor.get(f"{GUIDE}1/?game=casino&move=hit&move=%00&move=stand")
    assert cards(page) == ["9D", "KS", "4H", "5C"]
    assert attributes(page, "[name=made]", "value") == ["hit"]


def test_an_unknown_game_is_replaced_and_an_unknown_hand_not_found(visitor):
    assert "no guide to that game" in text(visitor.get(GUIDE, {"game": "\0"}), ".message")
    assert {visitor.get(f"{GUIDE}{number}/").status_code for number in (0, HANDS + 1)} == {404}


def test_with_no_game_on_offer_there_is_no_guide(visitor):
    HouseRules.objects.update(retired=True)
    assert visitor.get(GUIDE).status_code == 404


@pytest.mark.parametrize(
    ("slug", "typed", "words"),
    [
        ("casino", "5 4 2", "Hit. No card can bust you, and 9 wins only if the dealer busts."),
        ("casino", "A 7 9", "Hit. No card can bust you, and the dealer beats 18 too often."),
        ("casino", "T 3 5", "Stand. A card busts you 39% of the time, so let the dealer try."),
        ("17-und-4", "T 3 9", "Hit. You may bust (45%), but 13 wins only if the bank busts."),
    ],
)
def test_the_coachs_reason_fits_the_hand(slug, typed, words):
    situation = parse_drill(PRESETS[slug], typed)
    assert advice.why(situation, situation.best) == words
