from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine

from tables.models import DailyHands, DailyTry, HouseRules, Transfer
from tables.trainer.daily import services as daily
from tables.trainer.daily.presenters.today import daily_status
from tests.helpers import delete_player
from tests.markup import attributes, cards, one, select, text, texts
from tests.web_client import fill, submit

DAY = date(2031, 3, 9)
HANDS = ["TS 3H 2D", "TS 4H 3D", "TS 5H 4D", "TS 6H 5D", "TS 7H 6D"]
HANDS += ["AS 8H 7D", "9S 9H 7C", "AS 9H 8D", "KS KH 9D", "QS 2H 4C"]  # Stand on all ten.


@pytest.fixture(autouse=True)
def clock(db):
    """Ten minutes before midnight."""
    DailyHands.objects.create(day=DAY, hands=HANDS)
    with time_machine.travel(datetime(2031, 3, 9, 23, 50, tzinfo=UTC)) as traveller:
        yield traveller


def send(client, step, move="stand", day=DAY):
    return client.post("/daily/answer/", {"day": day, "step": step, "move": move}, follow=True)


def play_all(client):
    page = client.get("/daily/")
    day = one(page, "[name=day]")["value"]
    for step in range(10):
        page = client.post("/daily/answer/", {"day": day, "step": step, "move": "stand"})
    return client.get("/daily/")


def day_offered(client, zone):
    client.cookies["zone"] = zone
    return attributes(client.get("/daily/"), "[name=day]", "value")


def stored(player, marks, days_ago=0, streak=1):
    DailyTry.objects.create(
        player=player,
        day=DAY - timedelta(days_ago),
        marks=marks,
        moves=" ".join("stand" if mark == "+" else "hit" for mark in marks),
        streak=streak if len(marks) == 10 else 0,
    )


def test_a_visitor_sees_no_card(visitor):
    assert cards(visitor.get("/daily/")) == []


def test_a_name_leads_to_the_first_hand(visitor):
    page = submit(visitor.get("/daily/"), "#sign-up", name="Ada")
    assert cards(page) == ["2D", "TS", "3H"]


def test_ten_answers_lead_to_the_score_and_move_no_money(owner):
    transfers = Transfer.objects.count()
    page = owner.get("/daily/")
    for move in ["hit", *["stand"] * 9]:
        page = submit(page, f"[name=move][value={move}]")
    assert text(page, ".daily-score") == "9/10"
    assert "“Stand” was best. Your “Hit” costs" in text(page, "details[open]")
    assert Transfer.objects.count() == transfers


def test_the_days_hands_are_drawn_once():
    first = daily.hands_of(DAY + timedelta(1)).hands
    assert daily.hands_of(DAY + timedelta(1)).hands == first


def test_of_two_workers_that_draw_at_once_the_first_wins(monkeypatch):
    def draw_too_slowly(_random):
        DailyHands.objects.create(day=DAY + timedelta(1), hands=HANDS)
        return HANDS[::-1]

    monkeypatch.setattr(daily, "pick_hands", draw_too_slowly)
    assert daily.hands_of(DAY + timedelta(1)).hands == HANDS


@pytest.mark.parametrize("htmx", [False, True])
def test_the_first_answer_to_a_hand_counts(owner, htmx):
    page = owner.get("/daily/")
    fill(page, "#hit").send(htmx)
    again = fill(page, "#stand").send(htmx, follow=True)
    assert "Your first answer counts" in text(again, ".notice")
    assert cards(again) == ["3D", "TS", "4H"]
    assert DailyTry.objects.get().moves == "hit"


@pytest.mark.parametrize("path", ["/daily/", f"/daily/?day={DAY}", "/"])
def test_right_and_wrong_look_the_same_until_the_end(player, other, owner, stranger, path):
    stored(player, "+++")
    stored(other, "---")
    part = "#daily" if path == "/" else "#table"
    right, wrong = (one(client.get(path), part) for client in (owner, stranger))
    for token in select(right, "[name^=csrf]") + select(wrong, "[name^=csrf]"):
        token.node.decompose()
    assert str(right) == str(wrong)


def test_a_refusal_does_not_tell_whether_a_later_hand_is_a_pair(owner):
    assert text(send(owner, 5, "split"), "#table") == text(send(owner, 6, "split"), "#table")


@pytest.mark.parametrize(
    "fields",
    [
        {"step": 1},
        {"step": 10},
        {"move": "split"},
        {"move": "\0"},
        {"day": "soon"},
        {"day": "0001-01-01"},
        {"day": "9999-12-31"},
        {"day": DAY + timedelta(1)},
    ],
)
def test_a_bad_answer_is_explained_and_not_counted(owner, fields):
    page = send(owner, **{"step": 0} | fields)
    assert select(page, ".notice")
    assert not DailyTry.objects.exists()
    assert DailyHands.objects.count() == 1


def test_a_try_goes_on_after_midnight(player, owner, clock):
    stored(player, "+" * 9)
    clock.shift(timedelta(minutes=30))
    page = submit(owner.get("/daily/"), "#stand")
    assert text(page, ".daily-score") == "10/10"
    assert text(page, ".banner a") == "Play today’s hands"


def test_a_try_closes_an_hour_after_midnight(player, owner, clock):
    stored(player, "+" * 9)
    clock.shift(timedelta(minutes=71))
    page = send(owner, 9)
    assert "closed" in text(page, ".notice")
    assert "Hand 1 of 10" in text(page, "#bar")


def test_yesterday_is_closed_once_today_is_begun(player, owner, clock):
    clock.shift(timedelta(minutes=30))
    stored(player, "+", days_ago=-1)
    assert "closed" in text(send(owner, 0), ".notice")


@pytest.mark.parametrize(
    ("marks", "days_ago", "streak"),
    [("-" * 10, 1, "5 days"), ("+" * 10, 2, "1 day"), ("+" * 9, 1, "1 day")],
)
def test_a_streak_needs_yesterday_finished(player, owner, marks, days_ago, streak):
    stored(player, marks, days_ago, streak=4)
    stored(player, "+" * 9)
    assert text(send(owner, 9), ".daily-streak") == f"{streak} in a row"


@pytest.mark.parametrize(
    ("zone", "day"),
    [("America/Los_Angeles", "2031-03-09"), ("Europe/Berlin", "2031-03-10"), ("?", "2031-03-09")],
)
def test_the_hands_are_those_of_the_players_date(owner, zone, day):
    assert day_offered(owner, zone) == [day]


def test_midnight_in_utc_brings_no_new_hands_in_los_angeles(owner, clock):
    owner.cookies["zone"] = "America/Los_Angeles"
    play_all(owner)
    clock.shift(timedelta(minutes=25))
    page = send(owner, 0, day=DAY + timedelta(1))
    assert "has not begun" in text(page)
    assert text(page, ".daily-streak") == "1 day in a row"
    assert one(page, "#new-hands[hidden]")["data-from"] == "2031-03-10T07:00:00+00:00"


def test_going_west_brings_no_earlier_date_and_no_second_try(player, owner):
    owner.cookies["zone"] = "Asia/Tokyo"
    send(owner, 0, day=DAY + timedelta(1))
    assert day_offered(owner, "America/Los_Angeles") == ["2031-03-10"]
    assert "closed" in text(send(owner, 0), ".notice")
    for step in range(10):
        send(owner, step, day=DAY + timedelta(1))
    assert day_offered(owner, "America/Los_Angeles") == day_offered(owner, "Asia/Tokyo") == []
    assert player.daily_tries.get().finished


@pytest.mark.parametrize(
    ("first", "then", "hours", "streak"),
    [
        ("America/Los_Angeles", "Australia/Sydney", 34, 2),  # The 9th, and then the 11th.
        ("America/Los_Angeles", "Australia/Sydney", 58, 1),
        ("America/Los_Angeles", "America/Los_Angeles", 48, 1),
        ("UTC", "America/Los_Angeles", 48, 1),
    ],
)
def test_only_a_traveller_may_skip_a_date(owner, clock, first, then, hours, streak):
    owner.cookies["zone"] = first
    play_all(owner)
    clock.shift(timedelta(hours=hours))
    owner.cookies["zone"] = then
    assert ("in a row" in text(owner.get("/"), "#daily")) == (streak == 2)
    assert text(play_all(owner), ".daily-streak").startswith(f"{streak} day")


def test_a_streak_counted_in_utc_goes_on_in_the_players_zone(player, owner):
    stored(player, "+" * 10, days_ago=1, streak=4)  # On the morning of the 9th in Auckland.
    owner.cookies["zone"] = "Pacific/Auckland"
    assert text(play_all(owner), ".daily-streak") == "5 days in a row"


def test_the_new_hands_link_to_yesterdays_result(player, owner):
    stored(player, "+" * 10)
    owner.cookies["zone"] = "Europe/Berlin"
    page = owner.get(one(owner.get("/daily/"), "#earlier-result a")["href"])
    assert text(page, ".daily-score") == "10/10"
    assert select(page, "#new-hands:not([hidden])")


def test_only_others_who_finished_are_compared(player, other, boss, owner):
    stored(player, "+" * 10)
    stored(other, "-" + "+" * 9)
    stored(boss, "+")
    page = owner.get("/daily/")
    others = text(page, "#daily-others")
    assert "1 other player has finished. You beat 100% of the others." in others
    assert [line.split()[0] for line in texts(page, ".others-right")] == ["0%", *["100%"] * 9]


def test_the_line_to_share_names_no_card_or_move(player, owner):
    stored(player, "++++++++--", streak=3)
    assert text(owner.get("/daily/"), "#share-line") == (
        "The daily hands 2031-03-09: 8/10 ✅✅✅✅✅✅✅✅❌❌ · 3 days in a row http://testserver/daily/"
    )


def test_the_calculator_explains_an_answer_though_the_game_is_retired(player, owner):
    HouseRules.objects.update(retired=True)
    stored(player, "+" * 9)
    address = attributes(send(owner, 9), "details a", "href")[0]
    assert text(owner.get(address), "dl .best dt") == "Stand"


@pytest.mark.parametrize(
    ("marks", "line"),
    [
        ("", "Ten decisions, one try · 4 days in a row"),
        ("++", "Hand 3 of 10 · 4 days in a row"),
        ("+++++++---", "7 of 10 right · 5 days in a row"),
    ],
)
def test_the_front_page_says_where_a_player_stands(player, owner, marks, line):
    stored(player, "+" * 10, days_ago=1, streak=4)
    if marks:
        stored(player, marks, streak=5)
    assert line in text(owner.get("/"), "#daily")


def test_the_front_page_pays_one_query(player, django_assert_max_num_queries):
    stored(player, "+" * 10, days_ago=1)
    with django_assert_max_num_queries(1):
        daily_status(player)


def test_deleting_a_player_deletes_only_their_tries(player, other):
    stored(player, "+")
    stored(other, "+")
    delete_player(player)
    assert DailyTry.objects.get().player == other
