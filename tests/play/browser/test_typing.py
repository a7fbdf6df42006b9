"""What is typed is what is staked."""

from playwright.sync_api import expect

from tests.browser.seat import Seat
from tests.helpers import play_round, set_balance


def test_digits_go_to_the_bet_after_a_round_that_ends_on_the_deal(page):
    seat = Seat(page)
    seat.rig("A 9 T 9")
    page.press("#bet", "Enter")
    expect(page.locator(".result")).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.type("7,50")
    with page.expect_response("**/bet/"):
        page.keyboard.press("Enter")
    assert seat.player.bets.latest("pk").amount == 7_50


def test_new_game_brings_a_bet_that_can_be_paid(page):
    seat = Seat(page)
    set_balance(seat.player, 203_00)
    play_round(seat.player, "T T 8 9", bet=200_00)
    page.reload()
    expect(page.locator("#bet")).to_have_value("200")
    page.click("#new-game")
    seat.expect("betting", 100_00)
    expect(page.locator("#bet")).to_have_value("5")
    page.reload()
    expect(page.locator("#bet")).to_have_value("5")


def test_keys_follow_the_letter_or_else_the_place(page):
    Seat(page, slug="casino").deal("2 T 2 9")
    page.evaluate("""() => document.addEventListener("click", (event) => {
        event.preventDefault();
        event.stopPropagation();
        window.pressed = event.target.id;
    }, true)""")
    for layout, key, code, button in [
        ("Russian", "р", "KeyH", "hit"),
        ("Russian", "Ы", "KeyS", "stand"),
        ("Greek", "δ", "KeyD", "double"),
        ("Dvorak", "d", "KeyH", "double"),
        ("Dvorak", "o", "KeyS", None),
        ("AZERTY", "s", "KeyS", "stand"),
        ("Turkish F", "ı", "KeyR", None),
    ]:
        page.evaluate("window.pressed = null")
        page.dispatch_event("body", "keydown", {"key": key, "code": code})
        assert page.evaluate("window.pressed") == button, layout
