from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tables.coach.course import stages_of
from tables.coach.spots import Spot
from tables.games.services import strategies
from tables.models import CourseRun, HouseRules, Progress
from tables.models.strategies import rules_key
from tables.play.services.progress import Answer, save
from tables.trainer.progress.presenters import next_to_learn, what_i_know
from tests.helpers import play_round
from tests.markup import links, one, text, texts
from tests.web_client import submit

TWELVE = Spot("hard", 12, 9)  # Hit in every game.
ELEVEN = Spot("hard", 11, 6)  # Double, where that is allowed.


def answer(player, game, spot, *costs):
    strategies.prepare(game)
    for cost in costs:
        save([Answer(player.pk, game.pk, spot, cost)])


def pass_stage(player, game, stage):
    CourseRun.objects.create(
        player=player,
        game=game,
        rules=rules_key(game.rules),
        stage=stage,
        questions="TS 2H 9D",
        answers="hit",
        right=1,
        finished_at=timezone.now(),
    )


@pytest.mark.parametrize("address", ["/learn/", "/learn/?game=%00", "/games/casino/train/"])
def test_learn_leads_to_every_way_to_learn(visitor, address):
    ways = {f"/games/casino/{page}/" for page in ("practice", "progress", "course")}
    ways |= {"/learn/how-to-play/?game=casino", "/daily/", "/games/shoe/counting/"}
    assert ways <= set(links(visitor.get(address)))


def test_learn_offers_how_to_play_once(visitor):
    guide = "/learn/how-to-play/?game=casino"
    assert links(visitor.get("/learn/")).count(guide) == 1


def test_learn_opens_when_no_game_is_offered(visitor):
    HouseRules.objects.update(retired=True)
    assert one(visitor.get("/learn/"), "#next-to-learn a")["href"] == "/learn/how-to-play/"


def test_a_visitor_comes_back_to_the_game_that_they_practised(visitor):
    page = submit(visitor.get("/games/european/practice/", {"cards": "TS 2H 9D"}), "#hit")
    for address in (one(page, ".way-back")["href"], "/learn/"):
        assert one(visitor.get(address), "#next-to-learn a")["href"] == "/games/european/course/"


def test_the_next_thing_goes_from_the_rules_through_the_course_to_practice(player, games):
    casino = games["casino"]
    assert next_to_learn(player).url == "/learn/how-to-play/?game=casino"
    play_round(player, "T 9 2 T", slug="casino")  # Stands on 12 against 9.
    assert next_to_learn(player).url == "/games/casino/course/"
    pass_stage(player, casino, "hard")
    assert next_to_learn(player)[:2] == ("Hands with an ace", "Stage 2 of 6 in the course")
    pass_stage(player, casino, stages_of(casino.strategy)[-1].name)
    assert next_to_learn(player)[:2] == ("My mistakes", "1 hand to put right")
    answer(player, casino, TWELVE, 0)
    assert next_to_learn(player).url == "/games/casino/practice/"


def test_a_known_cell_counts_where_its_move_is_the_same(owner, player, other, games):
    for spot in (TWELVE, ELEVEN):
        answer(player, games["casino"], spot, 0, 0)
    slugs = ("casino", "shoe", "classic", "17-und-4")
    assert [what_i_know(player.pk, games[slug]).known for slug in slugs] == [2, 2, 1, 0]
    assert what_i_know(other.pk, games["classic"]).known == 0
    assert texts(owner.get("/games/classic/progress/"), "td.known") == ["H : Known"]
    assert "You know 1 of" in text(owner.get("/learn/?game=classic"), "#known")


@pytest.mark.parametrize(("here", "known"), [([0], 1), ([0.1], 0), ([0.1, 0], 0), ([0.1, 0, 0], 1)])
def test_a_cell_missed_in_a_game_must_be_learned_there(player, games, here, known):
    answer(player, games["casino"], TWELVE, 0, 0)
    answer(player, games["classic"], TWELVE, *here)
    assert what_i_know(player.pk, games["classic"]).known == known


def test_practice_seldom_asks_what_is_known_from_another_game(owner, player, games, monkeypatch):
    monkeypatch.setattr("tables.trainer.practice.views.random", Random(1))
    casino = games["casino"]
    strategies.prepare(casino)
    others = [spot for spot in casino.strategy.spots if spot.against != 10]
    save([Answer(player.pk, casino.pk, spot, 0) for spot in others * 4])
    pages = [owner.get("/games/shoe/practice/") for _ in range(10)]
    upcards = [one(page, "[name=cards]")["value"][-2] for page in pages]
    assert sum(rank in "TJQK" for rank in upcards) >= 8


def test_more_games_take_no_more_queries(player, games):
    for slug in ("casino", "shoe", "european", "classic"):
        answer(player, games[slug], TWELVE, 0, 0)
    with CaptureQueriesContext(connection) as queries:
        Progress.objects.memories_for(player.pk, games["classic"])
    assert len(queries) <= 3
