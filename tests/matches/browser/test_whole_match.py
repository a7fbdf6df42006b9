"""Three browsers play a match of each mode, from the invitation to the podium."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tables.models import Match, Player
from tests.browser.seat import PHONE, Seat, let_taps_count
from tests.helpers import balance, rig
from tests.matches.helpers import entry_of

ROUNDS = 2
BETS = {"Ada": 10, "Bo": 30, "Cy": 20}
# Everyone is dealt 20, against the dealer's 19.
CARDS = {"table": "T T T T T T T 9", "duplicate": "T T T 9"}


def open_match(page, mode):
    Seat(page, "Ada")
    page.goto("/matches/new/")
    page.check(f"[name=mode][value={mode}]")
    page.get_by_role("button", name="Open a match").click()
    expect(page.locator("#link")).to_be_visible()
    let_taps_count(page)
    Match.objects.update(rounds=ROUNDS)  # Fewer than the form allows, to save time.


def give_name(page, name):
    page.fill("[name=name]", name)
    page.keyboard.press("Enter")
    expect(page.locator("#you-are-in")).to_be_visible()


def press(page, button):
    """By keyboard, after another key, so that a quick second Enter is no double press."""
    expect(page.locator(button)).to_be_enabled()
    page.keyboard.press("Shift")
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.locator(button).press("Enter")


@pytest.mark.parametrize("mode", ["table", "duplicate"])
def test_three_browsers_play_to_the_podium(new_page, mode, monkeypatch):
    # On a busy machine, three browsers can take longer to bet than people get.
    monkeypatch.setattr("tables.play.services.advance.BETTING_TIME", timedelta(minutes=2))
    pages = {name: new_page(viewport=PHONE) for name in BETS}
    ada, bo, cy = pages.values()
    open_match(ada, mode)
    bo.goto(ada.input_value("#link"))
    give_name(bo, "Bo")
    cy.goto("/matches/join/")
    cy.fill("[name=code]", ada.inner_text("#match-code").lower())
    cy.keyboard.press("Enter")
    give_name(cy, "Cy")
    expect(ada.locator("#arrivals li")).to_have_text(list(reversed(BETS)))
    ada.click("[name=start]")
    expect(ada.locator("#table")).to_have_attribute("data-balance", "100000")
    match, host = Match.objects.get(), Player.objects.get(name="Ada")

    for number in range(1, ROUNDS + 1):
        rig(entry_of(match, host).table, CARDS[mode])
        for name, page in pages.items():
            expect(page.locator("#match-round")).to_have_text(f"Round {number} of {ROUNDS}")
            page.fill("#bet", str(BETS[name]))
            press(page, "#deal")
        for page in pages.values():
            press(page, "#stand")
        expect(cy.locator("#table")).to_have_attribute("data-balance", f"{1000 + 20 * number}00")

    for page in pages.values():
        page.click("#to-match")
    if mode == "duplicate":
        expect(ada.locator("#board li b")).to_have_text([str(ROUNDS)] * 3)
        ada.click("#closing summary")
        ada.click("#closing button")
    for page in pages.values():
        expect(page.locator("#most-chips [data-place='1']")).to_contain_text("Bo")
        expect(page.locator("#most-chips [data-place='1']")).to_contain_text("1,060")
        expect(page.locator("#most-chips [data-place='3']")).to_contain_text("Ada")
        expect(page.locator("#best-play [data-place='1'] bdi")).to_have_count(3)
    assert [balance(player) for player in Player.objects.all()] == [100_00] * 3
