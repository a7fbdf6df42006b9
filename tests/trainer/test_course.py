from random import Random

import pytest

from tables.engine import Move
from tables.models import CourseRun, HouseRules, Progress
from tables.trainer.course import services as course
from tests.helpers import delete_player
from tests.markup import cards, figures, select, text, texts
from tests.web_client import fill, submit

COURSE = "/games/classic/course/"


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr(course, "random", Random(1))


def start(client, stage="hard"):
    return submit(client.get(f"{COURSE}{stage}/"), "#start")


def finish(wrong=0):
    """Answer the rest of the open run, so many of them wrongly."""
    run = CourseRun.objects.get(finished_at=None)
    for number in range(len(run.moves) + 1, run.length + 1):
        asked = run.situation(number)
        mistakes = [move for move in sorted(asked.options) if asked.judge(move)[1]][:wrong]
        wrong -= len(mistakes)
        course.answer(run, mistakes[0] if mistakes else asked.chart_move)


def test_a_lesson_has_its_rules_beside_their_rows_of_the_chart(visitor):
    page = visitor.get(f"{COURSE}soft/")
    assert "With soft 18, hit against 9 or 10, otherwise stand." in texts(page, ".thumb-rules li")
    assert texts(page, ".strategy tbody th") == ["12–17", "18", "19–21"]


def test_a_stage_that_the_game_lacks_is_not_found(visitor):
    assert visitor.get(f"{COURSE}double/").status_code == 404


def test_a_visitor_can_try_a_stage_and_is_offered_a_name(visitor):
    page = start(visitor)
    for _hand in range(8):
        page = submit(submit(page, "#stand"), "#next")
    assert text(page, "#result").endswith("of 8 right")
    assert f"/?next={COURSE}" in [link["href"] for link in select(page, "main a")]


def test_a_visitor_can_take_the_test(visitor):
    assert "Hand 2 of 20" in text(submit(start(visitor, "test"), "#hit"))


@pytest.mark.parametrize("query", ["number=x", "number=0", "move=no"])
def test_a_question_that_cannot_be_is_a_bad_request(visitor, query):
    assert visitor.get(f"{COURSE}hard/questions/?{query}").status_code == 400


def test_a_move_that_is_not_offered_is_no_answer(owner):
    assert fill(start(owner), "#hit").tampered(move="split").send().status_code == 400
    assert CourseRun.objects.get().moves == []


def test_a_stage_gives_feedback_and_colours_the_chart(owner):
    assert select(submit(start(owner), "#hit"), ".hint")
    assert Progress.objects.get().practised == 1


def test_the_test_gives_no_feedback_even_when_asked(owner):
    page = submit(start(owner, "test"), "#hit")
    assert "Hand 2 of 20" in text(page)
    assert not select(owner.get(f"{COURSE}test/questions/?number=1"), ".hint, #next")


def test_starting_again_does_not_deal_other_hands(owner):
    assert cards(start(owner, "test")) == cards(start(owner, "test"))
    assert CourseRun.objects.count() == 1


def test_a_second_tab_cannot_change_an_answer(owner):
    page = start(owner, "test")
    submit(page, "#hit")
    submit(page, "#stand")
    assert CourseRun.objects.get().moves == [Move.HIT]


def test_of_two_answers_at_the_same_moment_one_counts(owner):
    start(owner)
    first, second = CourseRun.objects.get(), CourseRun.objects.get()
    course.answer(first, Move.HIT)
    course.answer(second, Move.STAND)
    assert CourseRun.objects.get().moves == [Move.HIT]
    assert Progress.objects.get().practised == 1


def test_a_form_from_an_earlier_try_does_not_answer_the_new_one(owner):
    old = start(owner)
    finish()
    start(owner)
    submit(old, "#hit")
    assert CourseRun.objects.get(finished_at=None).moves == []


@pytest.mark.parametrize(("wrong", "up_next"), [(2, "Hands with an ace"), (3, "Hit or stand")])
def test_six_of_eight_pass_a_stage(owner, wrong, up_next):
    start(owner)
    finish(wrong)
    assert text(owner.get(COURSE), "#go-on") == f"Next: {up_next}"


def test_the_latest_and_the_best_test_stay(owner):
    for wrong in (1, 5, 3):
        start(owner, "test")
        finish(wrong)
    page = owner.get(COURSE)
    assert text(page, ".banner h2") == "You know the chart"
    assert figures(page)["Latest test"].startswith("17/20")
    assert figures(page)["Best test"].startswith("19/20")
    assert CourseRun.objects.count() == 2


def test_each_miss_is_explained_by_its_rule_of_thumb(owner):
    submit(owner.get("/games/casino/course/test/"), "#start")
    finish(wrong=0)
    run = CourseRun.objects.get()
    worst = [[*run.situation(number).values()][-1] for number in range(1, 21)]
    CourseRun.objects.update(answers=" ".join(worst))
    page = owner.get("/games/casino/course/test/result/")
    assert len(select(page, ".misses article .thumb-rules")) == 20


@pytest.mark.parametrize("slug", ["17-und-4", "skat"])
def test_the_course_of_17_and_4_can_be_passed(owner, slug):
    for stage in ("hard", "test"):
        submit(owner.get(f"/games/{slug}/course/{stage}/"), "#start")
        finish()
    assert text(owner.get(f"/games/{slug}/course/"), ".banner h2") == "You know the chart"


def test_the_end_of_a_run_leaves_the_felt_under_htmx(owner):
    start(owner)
    finish()
    response = owner.get(f"{COURSE}hard/questions/", headers={"HX-Request": "true"})
    assert response["HX-Redirect"] == f"{COURSE}hard/result/"


def test_another_players_progress_is_not_mine(owner, stranger):
    start(owner)
    finish()
    assert text(stranger.get(COURSE), "#passed") == "0 of 3 passed"


def test_progress_under_other_rules_does_not_count(owner):
    start(owner)
    finish()
    HouseRules.objects.filter(slug="classic").update(dealer_wins_ties=True)
    assert text(owner.get(COURSE), "#passed") == "0 of 3 passed"


def test_deleting_a_player_deletes_their_course(owner, player):
    start(owner)
    delete_player(player)
    assert not CourseRun.objects.exists()
