"""A visitor's answers are stored for a guest, and move into the account that they make or open."""

from copy import deepcopy

import pytest

from tables.coach.spots import Spot
from tables.models import Account, CountingAnswer, CourseRun, Player, Progress
from tables.trainer.guests import services as guests
from tests.books import assert_books_balance
from tests.clock import wait
from tests.helpers import new_player
from tests.markup import cards, figures, select, text
from tests.trainer.test_course import COURSE, finish, start
from tests.trainer.test_progress import PRACTICE, answer
from tests.web_client import Browser, fill, submit

COUNTING = "/games/shoe/counting/?drill=running&seed=1"
PASSWORD = "a long passphrase"


def train(client):
    """Passes a stage, begins the next, and answers once in practice and once in a drill."""
    start(client)
    finish()
    submit(start(client, "soft"), "#hit")
    answer(client, "hit")
    submit(client.get(COUNTING), "#check", count="99")


def assert_has_trained(client):
    assert text(client.get(COURSE), "#passed") == "1 of 3 passed"
    assert text(client.get(f"{COURSE}soft/questions/"), ".score").startswith("Hand 2 of")
    assert text(client.get(PRACTICE), ".score") == "1 of 1 right"
    assert figures(client.get(COUNTING))["Right answers"] == "0% 0 of 1"


def log_in(client, **ticked):
    return submit(client.get("/login/"), "main form", username="Zoë", password=PASSWORD, **ticked)


def test_a_visitors_training_survives_a_reload_and_is_theirs_alone(visitor):
    train(visitor)
    assert_has_trained(visitor)
    assert text(Browser().get(COURSE), "#passed") == "0 of 3 passed"


@pytest.mark.parametrize("name_form", ["/", "/daily/"])
def test_it_goes_into_the_account_that_they_make(visitor, name_form):
    train(visitor)
    submit(visitor.get(name_form), "#sign-up", name="Zoë")
    assert_has_trained(visitor)
    assert {run.player.name for run in CourseRun.objects.all()} == {"Zoë"}
    assert not Player.guests.exists()
    assert_books_balance()


def test_it_survives_a_lost_answer_to_the_name_form(visitor):
    train(visitor)
    form = fill(visitor.get("/"), "#sign-up", name="Zoë")
    cookies = deepcopy(visitor.cookies)
    form.send()
    visitor.cookies = cookies
    form.send()
    assert_has_trained(visitor)


def test_it_survives_a_refused_name(visitor, player):
    train(visitor)
    assert select(submit(visitor.get("/"), "#sign-up", name=player.name), "[aria-invalid]")
    assert_has_trained(visitor)


def test_a_login_adds_it_to_what_the_account_has(visitor):
    new_player("Zoë", password=PASSWORD)
    at_home = Browser()
    log_in(at_home)
    answer(at_home, "stand")
    submit(at_home.get(COUNTING), "#check", count="98")
    start(at_home)

    answer(visitor, "hit")
    submit(visitor.get(COUNTING), "#check", count="99")
    further = submit(submit(start(visitor), "#hit"), "#next")
    log_in(visitor, add_progress="on")

    assert text(at_home.get(PRACTICE), ".score") == "1 of 2 right"
    assert Progress.objects.filter(game__slug="casino").memories()[Spot("hard", 12, 9)].streak == 1
    assert CountingAnswer.objects.get().answer == "98"
    assert cards(at_home.get(f"{COURSE}hard/questions/")) == cards(further)


def test_a_login_does_not_take_another_pupils_progress_unasked(visitor):
    assert not select(visitor.get("/login/"), "[name=add_progress]")
    answer(visitor, "hit")
    new_player("Zoë", password=PASSWORD)
    log_in(visitor)
    assert text(visitor.get(PRACTICE), ".score") == "0 of 0 right"


def test_a_visitor_can_delete_what_another_left_in_the_browser(visitor):
    elsewhere = Browser()
    answer(elsewhere, "hit")
    assert not select(visitor.get(COURSE), "#start-afresh")
    train(visitor)
    form = fill(visitor.get(COURSE), "#start-afresh")
    assert [form.send(follow=True).status_code for _twice in range(2)] == [200, 200]
    assert text(visitor.get(COURSE), "#passed") == "0 of 3 passed"
    assert not CountingAnswer.objects.exists()
    assert text(elsewhere.get(PRACTICE), ".score") == "1 of 1 right"


def test_the_next_visitor_at_that_browser_starts_afresh(visitor):
    new_player("Zoë", password=PASSWORD)
    answer(visitor, "hit")
    log_in(visitor)
    visitor.post("/logout/")
    assert text(visitor.get(PRACTICE), ".score") == "0 of 0 right"


def test_a_first_answer_sent_twice_makes_one_guest_and_counts_once(visitor):
    form = fill(visitor.get(PRACTICE, {"cards": "TS 2H 9D"}), "#hit")
    form.send()
    assert text(form.send(follow=True), ".score") == "1 of 1 right"
    assert Player.guests.count() == 1


@pytest.mark.parametrize(
    "address",
    [
        f"{COURSE}hard/questions/?seed=1&answers=hit&number=1",
        f"{COURSE}hard/result/?seed=1&answers=hit",
        f"{PRACTICE}?cards=TS+2H+9D&move=hit&right=2&asked=3&recent=hard-12-9.wrong",
        f"{COUNTING}&count=1&answered=2&correct=1&index_plays=0&plays_found=0",
    ],
)
def test_an_address_of_an_earlier_release_opens_and_makes_no_guest(visitor, address):
    assert visitor.get(address, follow=True).status_code == 200
    assert not Player.guests.exists()


def test_a_guest_is_no_player(visitor, staff):
    players, accounts = Player.objects.count(), Account.objects.count()
    answer(visitor, "hit")
    guest = Player.guests.get()
    assert (Player.objects.count(), Account.objects.count()) == (players, accounts)
    assert select(visitor.get("/"), "#sign-up")
    assert guest.name not in text(staff.get("/admin/tables/player/"))
    assert staff.get(f"/admin/tables/player/{guest.pk}/change/").status_code != 200


def test_a_network_can_make_only_so_many_guests_an_hour(visitor, monkeypatch):
    monkeypatch.setattr(guests, "PER_HOUR", 1)
    answer(visitor, "hit")
    late = Browser()
    for page in (answer(late, "hit"), start(late), submit(late.get(COUNTING), "#check", count="1")):
        assert "Too many visitors from your network" in text(page)
    assert fill(late.get(PRACTICE), "#hit").send(htmx=True)["HX-Refresh"] == "true"
    assert text(answer(visitor, "hit"), ".score") == "2 of 2 right"
    wait(60 * 60)
    assert text(answer(late, "hit"), ".score") == "1 of 1 right"
