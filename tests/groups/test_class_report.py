"""What a class's leaders see of their pupils."""

import csv

from tables.coach.course import stages_of
from tables.coach.drills import parse_drill
from tables.engine import Move
from tables.games.services import strategies
from tables.trainer.course import services as course
from tables.trainer.progress.services import record_answer
from tests.helpers import play_round
from tests.markup import figures, links, rows, select

from .helpers import new_group, play_in


def pass_first_stage(player, game):
    course.start(player, game, stages_of(game.strategy)[0])
    while not (run := player.course_runs.get()).finished_at:
        course.answer(run, run.situation(len(run.moves) + 1).chart_move)


def test_each_pupil_and_the_class_as_a_whole(owner, group, link, ada, bo, games):
    pass_first_stage(bo, games["classic"])
    strategies.prepare(games["casino"])
    for _time in range(3):  # Known in another game, where the move is the same.
        record_answer(
            ada, games["casino"], parse_drill(games["casino"].rules, "TS 3H 6D"), Move.STAND
        )
    play_round(bo, "T T 2 9")  # A mistake of one's own is no business of the class.
    play_in(group, {ada: 10, bo: 10}, mistaken=[ada])
    play_in(group, {ada: 10}, name="Second")

    page = owner.get(f"{link}class/")
    first, second = (figures(each, "dl") for each in select(page, ".pupils li"))
    assert first["Course"].startswith("0 of 3") and second["Course"].startswith("1 of 3")
    assert first["Skill"].endswith("→ 0.00") and not first["Skill"].startswith("0.00")
    assert first["Commonest mistake"].startswith("Hard 11 against 6")
    assert (second["Skill"], second["Commonest mistake"]) == ("0.00 → –", "–")
    assert rows(page, "#missed-hands") == [["Hard 11 against 6", "Hit", "1 (1×)"]]

    lines = owner.get(f"{link}class.csv").content.decode("utf-8-sig").splitlines()
    head, ada_row, bo_row = csv.reader(lines)
    assert head[-1].endswith(" Second")
    assert ada_row[:3] == ["Ada", "0", "3"] and bo_row[-2:] == ["0.00", ""]
    assert int(ada_row[3]) >= 1 and first["Chart"].startswith(f"{ada_row[3]} of {ada_row[4]}")


def test_a_club_shows_none_of_it(owner, player):
    link = new_group(player, "club").get_absolute_url()
    assert f"{link}class/" not in links(owner.get(link))
    assert [owner.get(link + page).status_code for page in ("class/", "class.csv")] == [404, 404]
