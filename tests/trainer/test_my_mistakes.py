import pytest

from tables.coach.drills import parse_drill
from tables.coach.spots import Spot
from tests.helpers import play_round, set_coach
from tests.markup import cards, one, select, text
from tests.trainer.test_course import finish, start
from tests.trainer.test_progress import PRACTICE, answer
from tests.web_client import fill, submit

MISTAKES = f"{PRACTICE}?drill=mistakes"


def asked(page, game):
    hand = parse_drill(game.rules, one(page, "#table")["data-shown"])
    return hand._replace(strategy=game.strategy)


def put_right(page, game):
    return submit(submit(page, f"#{asked(page, game).chart_move}"), "#next")


def test_the_empty_page_loads_no_script_that_needs_a_felt(owner):
    page = owner.get(MISTAKES)
    assert "no mistake" in text(page, "#no-mistakes")
    assert not select(page, "script[src*=table], script[src*=unfold]")


@pytest.mark.parametrize("who", ["owner", "visitor"])
def test_mistakes_in_practice_come_back_until_all_are_put_right(request, who, games):
    client, game = request.getfixturevalue(who), games["casino"]
    answer(client, "stand", "TS 2H 9D")
    answer(client, "stand", "TS 3H 9D")
    page = submit(submit(client.get(MISTAKES), "#stand"), "#next")  # The 12, wrong again.
    for total in (13, 12):
        assert asked(page, game).spot == Spot("hard", total, 9)
        page = put_right(page, game)
    assert text(page, "#no-mistakes h2") == "All put right"


def test_mistakes_in_the_course_come_back(owner, games):
    start(owner)
    finish(wrong=2)
    page = owner.get("/games/classic/practice/?drill=mistakes")
    for _ in range(2):
        page = put_right(page, games["classic"])
    assert text(page, "#no-mistakes h2") == "All put right"


@pytest.mark.parametrize("coach", ["off", "always"])
def test_a_mistake_at_a_table_comes_back_with_its_cards_until_it_is_right(owner, player, coach):
    answer(owner, "hit")  # Right before the mistake, which does not put it right.
    set_coach(player, coach)
    play_round(player, "T 9 2 T", slug="casino")
    page = owner.get(MISTAKES)
    assert select(page, "[name=mistake]")
    again = submit(submit(page, "#stand"), "#next")
    assert cards(again) == cards(page)
    verdict = submit(again, "#hit")
    assert text(verdict, "#next").startswith("See the result")
    assert fill(verdict, "#next").send(htmx=True)["HX-Redirect"] == MISTAKES
    assert text(owner.get(MISTAKES), "#no-mistakes h2") == "All put right"
