import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tables.models import Bet, Round
from tests.browser.accessibility import assert_accessible
from tests.browser.seat import PHONE, Seat


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize(("slug", "ranks"), [("17-und-4", "T T T 9"), ("classic", "5 T 5 9 T")])
def test_a_visitor_plays_and_finds_the_round(new_page, scripts, slug, ranks):
    page = new_page(java_script_enabled=scripts)
    seat = Seat(page, slug=slug, by_form=True)
    seat.deal(ranks)
    seat.expect("playing", 9500)
    seat.press("hit")
    seat.press("stand")
    seat.expect("betting", 10500)
    page.get_by_role("link", name="Me", exact=True).click()
    page.locator(f'a[href="{reverse("history")}"]').first.click()
    page.locator(f'a[href="{Bet.objects.get().round.get_absolute_url()}"]').first.click()
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()


def test_a_phone_shows_it_all_and_the_buttons_stay_put(new_page):
    page = new_page(viewport=PHONE, locale="de")
    seat = Seat(page)
    deal = page.locator("#deal").bounding_box()
    seat.deal("2 T 2 T")
    for _ in range(2):
        assert page.locator("#stand").bounding_box() == deal
        for part in page.locator(".card, .balance, .dock .button").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        seat.press("hit" if page.locator(".own .card").count() == 2 else "stand")
    assert page.locator("#deal").bounding_box() == deal
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_keys_play_and_focus_survives(page):
    seat = Seat(page)
    seat.rig("2 T 2 T")
    page.keyboard.press("Enter")
    seat.expect("playing")
    expect(page.locator("#dock")).to_be_focused()
    page.locator("#hit").focus()
    page.keyboard.press("j")
    seat.expect_cards(3)
    expect(page.locator("#hit")).to_be_focused()
    page.keyboard.press("S")
    expect(page.locator("#deal")).to_be_focused()
    page.keyboard.press("x")
    expect(page.get_by_role("heading", name="Thanks for playing")).to_be_visible()


def test_keys_ignore_typing_repeats_and_can_be_switched_off(page):
    seat = Seat(page)
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    page.locator("#bet").press_sequentially("wx")
    page.fill("#bet", "5")
    seat.deal("2 T 2 T")
    page.dispatch_event("body", "keydown", {"key": "h", "repeat": True})
    page.click("#open-settings")
    with page.expect_response("**/preferences/"):
        page.uncheck("#use-keys")
    page.reload()
    page.keyboard.press("h")
    seat.press("stand")
    assert (len(posts), Bet.objects.get().round.moves) == (3, "stand")


def test_the_options_open_by_keyboard_and_stay_open_across_a_swap(page):
    Seat(page, slug="casino").deal("2 T 2 T")
    expect(page.locator("#rules")).to_be_hidden()
    page.keyboard.press("Tab")
    page.press("#open-settings", "Enter")
    page.check("[name=coach][value=always]")
    expect(page.locator(".hint")).to_be_attached()
    expect(page.locator("#rules")).to_be_visible()
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(page.locator("#rules")).to_be_hidden()
    expect(page.locator("#open-settings")).to_be_focused()


def test_the_options_work_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    Seat(page)
    page.click("#open-settings")
    page.get_by_label("Quick").check()
    page.click("#preferences button")
    expect(page.locator("body")).to_have_attribute("data-pace", "quick")


def test_new_cards_alone_are_announced(page):
    seat = Seat(page)
    seat.deal("2 T 2 T 5H")
    seat.press("hit")
    expect(page.locator("#announcer")).to_contain_text("You: Five of hearts. 9.")
    seat.press("stand")
    expect(page.locator("#announcer")).to_contain_text("You lose €5")


def test_a_slow_double_click_draws_once(page):
    seat = Seat(page)
    seat.deal("2 T 2 T")
    page.dblclick("#hit", delay=80)
    seat.expect_cards(3)
    seat.press("stand")
    assert Round.objects.get(state="finished").moves == "hit stand"


@pytest.mark.parametrize(
    ("fail", "words"),
    [
        (lambda route: route.abort(), "connection was lost"),
        (lambda route: route.fulfill(status=500), "server could not"),
    ],
)
def test_a_failed_request_shows_a_way_on(page, fail, words):
    seat = Seat(page)
    seat.deal("T T T 9")
    page.route("**/tables/**", fail, times=1)
    page.click("#stand")
    expect(page.get_by_role("alert").get_by_text(words)).to_be_visible()
    seat.press("stand")
    seat.expect("betting", 10500)
    expect(page.locator("#trouble")).to_be_hidden()


def test_enter_after_a_click_means_the_next_round_and_never_a_card(page):
    seat = Seat(page)
    seat.rig("2 T 2 T")
    page.click("#chip-10")
    page.keyboard.press("Enter")
    seat.expect("playing", 9000)
    seat.press("hit")
    page.keyboard.press("Enter")
    seat.press("stand")
    assert Round.objects.get(state="finished").moves == "hit stand"
