"""Two taps on each form outside the table have the result of one."""

import time

import pytest
from playwright.sync_api import expect

from tables.models import Bet, HouseRules, Player, Seat, Table
from tables.play.services import shared_tables
from tests.browser.seat import PHONE
from tests.helpers import new_player, play_round

PASSWORD = "seven of spades"


class Thumb:
    def __init__(self, page, link):
        self.page, self.link = page, link

    def sign_up(self):
        self.page.goto("/?next=/account/")
        self.page.fill("[name=name]", "Ada")
        self.page.keyboard.press("Enter")
        self.page.wait_for_url("/account/")
        self.page.context.clear_cookies(name="form_sent")
        return Player.objects.get(name="Ada")

    def tap_twice(self, path, button, **typed):
        self.page.goto(path)
        for name, value in typed.items():
            self.page.fill(f"[name={name}]", value)
        target = self.page.locator(button)
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if self.link["wanted"]:
            self._tap_before_the_answer(middle)
        else:
            self._tap_on_the_next_page(middle)

    def _tap_before_the_answer(self, spot):
        self.link["delay"] = self.link["wanted"]
        with self.page.expect_event("framenavigated"):
            self.page.mouse.click(*spot)
            time.sleep(0.2)
            self.page.mouse.click(*spot)
            self.link["delay"] = 0
        self.page.wait_for_load_state()

    def _tap_on_the_next_page(self, spot):
        """With the pages' animation clock stopped, so that a busy machine cannot tap too late."""
        devtools = self.page.context.new_cdp_session(self.page)
        devtools.send("Animation.enable")
        devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
        with self.page.expect_event("load"):
            self.page.mouse.click(*spot)
        self.page.mouse.click(*spot)
        time.sleep(0.5)  # Time for a form to be sent, if the tap has pressed a button.

    def sees(self, words):
        expect(self.page.locator("main")).to_contain_text(words)


def play(thumb):
    thumb.tap_twice("/", ".primary[value=casino]", name="Ada")
    expect(thumb.page.locator("#table")).to_have_attribute("data-state", "betting")
    assert not Bet.objects.exists()


def play_at_a_shared_table(thumb):
    table = shared_tables.open_table(new_player("Bo"), HouseRules.objects.get(slug="casino").pk, 3)
    thumb.tap_twice(table.get_absolute_url(), "#sign-up button", name="Ada")
    expect(thumb.page.locator("#table")).to_have_attribute("data-state", "betting")
    assert Seat.objects.count() == 2


def log_in(thumb):
    Player.objects.create_user("Ada", PASSWORD)
    thumb.tap_twice("/login/", "main button", username="Ada", password=PASSWORD)
    thumb.sees("Hello, Ada")


def log_out(thumb):
    thumb.sign_up()
    thumb.tap_twice("/logout/", "[name=sure]")
    expect(thumb.page.locator("#sign-up")).to_be_visible()


def save_password(thumb):
    thumb.sign_up()
    typed = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    thumb.tap_twice("/account/password/", "main button", **typed)
    thumb.sees("You can log in on any device with your name and password.")


def delete(thumb):
    thumb.sign_up()
    thumb.tap_twice("/account/delete/", "main button", name="Ada")
    thumb.sees("Your account is deleted.")


def open_a_table(thumb):
    thumb.sign_up()
    thumb.tap_twice("/tables/new/", "main button")
    expect(thumb.page).to_have_url(Table.objects.get().get_absolute_url())


def leave_the_leaderboard(thumb):
    thumb.sign_up()
    thumb.tap_twice("/games/classic/leaderboard/", "[name=ranked]")
    thumb.sees("Show me on the leaderboards")


def make_a_round_link(thumb):
    play_round(thumb.sign_up())
    thumb.tap_twice(f"/rounds/{Bet.objects.get().round_id}/", "#share button")
    thumb.sees("Take the link back")


def switch_language(thumb):
    thumb.tap_twice("/login/", "[name=language]")
    expect(thumb.page.locator("html")).to_have_attribute("lang", "de")


@pytest.fixture
def link(live_server):
    """Holds back each answer, after the server has done its work, by `link["delay"]` seconds."""
    server, link = live_server.thread.httpd, {"delay": 0}
    site = server.get_app()

    def slow_site(environ, start_response):
        delay = link["delay"]
        answer = site(environ, start_response)
        time.sleep(delay)
        return answer

    server.set_app(slow_site)
    yield link
    server.set_app(site)


# On a slow link the second tap sends the form again. On a fast one it lands on the next page.
SLOW, FAST = 0.3, 0


@pytest.mark.parametrize(
    ("form", "delay", "javascript"),
    [
        (play, SLOW, True),
        (play_at_a_shared_table, SLOW, False),
        (log_in, SLOW, False),
        (log_out, SLOW, True),
        (save_password, SLOW, False),
        (delete, SLOW, True),
        (open_a_table, SLOW, False),
        (leave_the_leaderboard, FAST, False),
        (make_a_round_link, FAST, True),
        (switch_language, FAST, True),
    ],
)
def test_two_taps_count_once(new_page, link, form, delay, javascript):
    link["wanted"] = delay
    form(Thumb(new_page(viewport=PHONE, java_script_enabled=javascript), link))


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_taps_count_again_after_a_moment(new_page, motion):
    page = new_page(reduced_motion=motion)
    page.goto("/play/classic/")
    page.fill("[name=name]", "Ada")
    page.keyboard.press("Enter")
    expect(page.locator("#deal")).to_be_visible()
    expect(page.locator(".tap-guard")).to_be_attached()
    expect(page.locator(".tap-guard")).to_be_hidden()
    with page.expect_response("**/bet/"):
        page.click("#deal")
    expect(page.locator(".tap-cover")).to_have_count(0)
