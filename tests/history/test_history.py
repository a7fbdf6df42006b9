import re
from datetime import datetime

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext

from tables.history.views import lists
from tables.models import Round
from tables.web.line_chart import Series, line_chart
from tests.helpers import (
    play_round,
)
from tests.markup import attributes, figures, links, one, select, text, texts
from tests.play.stakes import play_insured_split

LOSS, PUSH = "T T 9 T", "T T T T"


def numbers(response):
    titles = texts(response, ".history-rounds tbody th a")
    return [int(title.split()[0].removeprefix("#")) for title in titles]


def follow(client, response, rel):
    found = attributes(response, f"a[rel={rel}]", "href")
    return found and client.get("/history/" + found[0])


def test_a_round_shows_its_cards_money_and_link(owner, player):
    round_ = play_round(player)
    row = one(owner.get("/history/"), "tbody tr")
    assert links(row) == [round_.get_absolute_url()]
    assert len(select(row, ".mini")) == 4
    assert texts(row, ".number") == ["€10.00", "€20.00", "+€10.00 Won", "€110.00"]


def test_a_round_shows_every_stake(owner, player):
    play_insured_split(player)
    stakes = text(owner.get("/history/"), ".history-stakes")
    assert "€10.00 Split" in stakes
    assert "€5.00 Insurance" in stakes


def test_a_stranger_sees_none_of_it(stranger, player):
    round_ = play_round(player)
    page = stranger.get("/history/")
    assert "No rounds yet" in text(page)
    assert str(round_.pk) not in page.text


def test_a_visitor_is_asked_to_log_in(visitor):
    assert visitor.get("/history/").url == "/login/?next=/history/"


def test_an_open_round_is_a_link_to_its_table_and_no_row(owner, player):
    round_ = play_round(player, moves="")
    response = owner.get("/history/")
    assert round_.table.get_absolute_url() in links(response)
    assert numbers(response) == []


def test_filters_choose_the_rows_and_the_totals(owner, player):
    play_round(player)
    play_round(player, LOSS)
    play_round(player, "T T T", slug="17-und-4", bet=500)
    play_round(player, PUSH)
    assert numbers(owner.get("/history/?game=classic")) == [4, 2, 1]
    assert numbers(owner.get("/history/?game=classic&result=lost")) == [2]
    totals = figures(owner.get("/history/?result=lost"))
    assert totals == {
        "Rounds": "2",
        "Won": "0",
        "Lost": "2",
        "Staked": "€15",
        "Net": "−€15",
    }
    assert "No round matches" in text(owner.get("/history/?game=17-und-4&result=won"))


@pytest.mark.parametrize(("zone", "found"), [("UTC", [3, 2]), ("Europe/Berlin", [2, 1])])
def test_a_day_is_the_players_day(owner, player, zone, found):
    for time in ("03-29T23:00", "03-30T21:59", "03-30T22:00"):  # Berlin's day of 23 hours.
        finished_at = datetime.fromisoformat(f"2025-{time}Z")
        Round.objects.filter(pk=play_round(player).pk).update(finished_at=finished_at)
    owner.cookies["zone"] = zone
    assert numbers(owner.get("/history/?since=2025-03-30&until=2025-03-30")) == found


@pytest.mark.parametrize("path", ["/history/", "/history.csv", "/history.json"])
@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("game=poker", "There is no such game."),
        ("game=%00", "Null characters"),
        ("result=%00", "There is no such result."),
        ("since=yesterday", "Enter a valid date."),
        ("since=0001-01-01", "Enter a year from 1900 to 2999."),
        ("until=9999-12-31", "Enter a year from 1900 to 2999."),
        ("since=2025-02-02&until=2025-02-01", "The last day is before the first."),
    ],
)
def test_a_bad_filter_is_named(owner, path, query, message):
    response = owner.get(f"{path}?{query}")
    assert response.status_code == 400
    assert message in text(response)


def test_pages_keep_the_filter_and_do_not_shift(owner, player, monkeypatch):
    monkeypatch.setattr(lists, "ROUNDS_PER_PAGE", 2)
    for ranks in [LOSS, LOSS, PUSH, LOSS, LOSS, LOSS]:
        play_round(player, ranks)
    first = owner.get("/history/?result=lost")
    assert not follow(owner, first, "prev")
    play_round(player, LOSS)
    second = follow(owner, first, "next")
    third = follow(owner, second, "next")
    assert [numbers(page) for page in (first, second, third)] == [[6, 5], [4, 2], [1]]
    assert not follow(owner, third, "next")
    assert numbers(follow(owner, third, "prev")) == [4, 2]


@pytest.mark.parametrize("name", ["before", "after"])
def test_a_cursor_out_of_range_gives_the_newest_page(owner, player, name):
    play_round(player)
    for cursor in (-(10**30), 1, 10**30):
        assert numbers(owner.get("/history/", {name: cursor})) == [1]
    assert owner.get("/history/", {name: "x"}).status_code == 404


def test_more_rounds_take_no_more_queries_and_nothing_is_added_up(owner, player):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            owner.get("/history/")
        return [query["sql"] for query in captured]

    play_round(player)
    owner.get("/history/")
    few = queries()
    for slug in ["classic", "17-und-4"] * 12:
        play_round(player, "T T T 9", slug=slug, bet=500)
    many = queries()
    assert len(many) == len(few)
    assert not re.search(r"COUNT\(|SUM\(|OFFSET", " ".join(many))


def test_series_share_round_axes_and_have_a_key():
    series = [Series("Luck", [(0, -7), (30, 12)]), Series("Skill", [(0, 0), (15, 15)])]
    chart = line_chart(series, description="", x_title="", x_label=str, y_label=str)
    assert [tick.label for tick in chart.y_ticks] == ["15", "10", "5", "0", "-5", "-10"]
    assert [tick.label for tick in chart.x_ticks] == ["0", "10", "20", "30"]
    assert chart.lines[1].points == "0.00,60.00 50.00,0.00"
    drawn = render_to_string("web/line_chart.html", {"chart": chart})
    assert texts(drawn, ".chart-key li") == ["Luck", "Skill"]
