"""Points, standings and seasons."""

import csv

import pytest

from tables.core.refusals import Code
from tables.groups.services import members, seasons
from tables.matches.services import lifecycle
from tests.helpers import delete_player
from tests.markup import figures, rows, select, text, texts
from tests.matches.helpers import entry_of, now, play_as_dealt
from tests.web_client import fill, submit

from .helpers import new_member, open_in, play_in, start_in


@pytest.fixture
def cy(group):
    return new_member(group, "=Cy")


@pytest.fixture
def played(group, ada, bo, cy):
    return [
        play_in(group, {ada: 30, bo: 20, cy: 20}, mistaken=[ada], name="Opening"),
        play_in(group, {ada: 10, bo: 20}),
    ]


def exported(client, link, query=""):
    lines = client.get(f"{link}standings.csv{query}").content.decode("utf-8-sig").splitlines()
    return list(csv.reader(lines))


def test_points_count_those_behind_and_half_of_those_level(pupil, link, played):
    page = pupil.get(link)
    assert rows(page, "#standings") == [
        ["1", "Ada 2 matches", "4", "2.5"],
        ["2", "Bo 2 matches", "3.5", "4"],
        ["3", "=Cy 1 match", "1.5", "2.5"],
    ]
    assert figures(page) == {"Leads by chips": "Ada", "Leads by skill": "Bo"}
    by_skill = rows(pupil.get(f"{link}?by=skill"), "#standings")
    assert [f"{row[0]} {row[1][:3]}" for row in by_skill] == ["1 Bo ", "2 =Cy", "2 Ada"]
    assert texts(page, ".chart-key li") == ["Ada", "Bo", "=Cy"]
    assert "Opening Won by Ada" in text(page, "#past-matches")
    assert exported(pupil, link) == [
        ["name", "matches", "points", "skill_points"],
        ["Ada", "2", "4", "2.5"],
        ["Bo", "2", "3.5", "4"],
        ["'=Cy", "1", "1.5", "2.5"],
        ["Jürgen", "0", "0", "0"],
    ]


def test_computers_and_those_without_a_place_neither_get_nor_give_points(group, ada, bo):
    match = start_in(group, [ada, bo], computers=1)
    play_as_dealt(match, [ada])
    lifecycle.end(match.pk, match.host)
    assert match.entries.count() == 3
    assert [*match.entries.filter(points__gt=0).values_list("player", "points")] == [(ada.pk, 1)]
    assert entry_of(match, ada).skill_points == 1


def test_a_former_members_points_stay(owner, group, link, played, ada, bo):
    members.leave(group.pk, ada)
    delete_player(bo)
    assert [row[1:3] for row in rows(owner.get(link), "#standings")[:2]] == [
        ["Ada 2 matches · former member", "4"],
        ["Deleted player 2 matches · former member", "3.5"],
    ]


def test_a_match_is_struck_out_and_counted_again(owner, pupil, link, played):
    result = played[0].get_absolute_url()
    assert not select(pupil.get(result), "#in-group form")
    form = fill(owner.get(result), "#in-group form")
    form.send()
    page = form.send(follow=True)
    assert [row[1:3] for row in rows(page, "#standings")] == [
        ["Bo 1 match", "2"],
        ["Ada 1 match", "1"],
    ]
    assert "Opening" in text(page, ".struck-out")
    assert rows(submit(owner.get(result), "#in-group form"), "#standings")[0][1:3] == [
        "Ada 2 matches",
        "4",
    ]


def test_an_earlier_season_keeps_its_champions(owner, player, group, link, played, refused):
    waiting = open_in(group)
    form = fill(owner.get(f"{link}settings/"), "#new-season form")
    form.send()
    page = form.send(follow=True)
    assert text(page, "#standings h2") == "Season 2" and not rows(page, "#standings")
    assert "Season 1 Champion: Ada · Skill: Bo" in text(page, "#seasons")
    assert now(waiting).season == 2
    assert figures(owner.get(f"{link}?season=1"))["Champion"] == "Ada"
    assert exported(owner, link, "?season=1")[1] == ["Ada", "2", "4", "2.5"]
    assert owner.get(f"{link}?season=3").status_code == 404
    with refused(Code.CANNOT_STRIKE_OUT):
        seasons.set_struck_out(group.pk, player, played[0].pk, True)
    lifecycle.start(waiting.pk, player)
    lifecycle.end(waiting.pk, player)  # Nobody has played, so it is no result.
    with refused(Code.SEASON_EMPTY):
        seasons.end_season(group.pk, player, 2)


def test_a_season_does_not_end_during_a_match(player, group, played, ada, refused):
    start_in(group, [ada])
    with refused(Code.SEASON_IN_PLAY):
        seasons.end_season(group.pk, player, 1)


@pytest.mark.parametrize("page", ["", "members/", "class/", "standings.csv"])
def test_the_queries_do_not_grow_with_the_group(
    owner, player, group, link, ada, page, django_assert_max_num_queries
):
    def grow(names):
        pupils = [new_member(group, name) for name in names]
        play_in(group, dict.fromkeys(pupils, 10), mistaken=pupils)
        start_in(group, pupils)
        owner.get(link + page)

    grow("A")
    with django_assert_max_num_queries(27) as few:
        owner.get(link + page)
    most = len(few)
    lifecycle.end_now(group.matches.all())
    seasons.end_season(group.pk, player, 1)
    grow("BCD")
    grow("EF")
    with django_assert_max_num_queries(most):
        owner.get(link + page)
