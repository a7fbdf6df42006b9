from playwright.sync_api import expect

from tables.models import Player, Table
from tests.browser.accessibility import assert_accessible
from tests.browser.seat import PHONE, Seat, join
from tests.clock import wait
from tests.helpers import balance, new_player, rig
from tests.play.shared_table import THREE_TWENTIES, bet, gather, sit_down


def expect_state(page, state):
    expect(page.locator("#table")).to_have_attribute("data-state", state)


def test_three_browsers_play_a_round_and_one_closes_mid_turn(new_page):
    ada, bo, cy = (new_page() for _ in range(3))
    Seat(ada, "Ada")
    ada.goto("/tables/new/")
    assert_accessible(ada)
    ada.get_by_role("button", name="Open a table").click()
    link = ada.input_value("#link")
    join(bo, link, "Bo")
    join(cy, link, "Cy")
    expect(ada.locator("#roster li")).to_have_count(3)
    rig(Table.objects.get(size=5), THREE_TWENTIES)
    for page in (ada, bo, cy):
        page.click("#fair-toggle")
        page.fill("#client-seed", "s")
    for page in (ada, bo, cy):
        page.click("#deal")
    expect(ada).to_have_title("● Your turn · Casino blackjack · Blackjack")
    expect(ada.locator("#announcer")).to_contain_text("Your turn")
    expect(cy.locator("#clock")).to_be_visible()
    ada.click("#stand")
    expect_state(bo, "playing")
    bo.close()
    wait(30)
    cy.click("#stand")
    for page in (ada, cy):
        expect(page.locator("#table")).to_have_attribute("data-balance", "10500")
    expect(ada).to_have_title("Casino blackjack · Blackjack")
    assert balance(Player.objects.get(name="Bo")) == 10500


def test_an_update_takes_neither_the_focus_nor_the_bet_being_typed(page):
    table, (ada,) = gather("Ada")
    join(page, table.get_absolute_url(), "Bo")
    page.fill("#bet", "1")
    rig(table, "T T T 9")
    bet(table, ada)
    expect(page.locator(".next-bet")).to_be_visible()
    page.keyboard.type("2")
    wait(15)
    expect_state(page, "waiting")
    page.keyboard.type(",5")
    wait(30)
    expect_state(page, "betting")
    expect(page.locator("#bet")).to_be_focused()
    expect(page.locator("#bet")).to_have_value("12,5")
    page.keyboard.press("Enter")
    expect(page.locator("#table")).to_have_attribute("data-balance", "8750")


def test_seven_seats_fit_a_phone(new_page):
    table, company = gather("Ada Bo Cy Di Ed Flo", slug="17-und-4", size=7, listed=True)
    page = new_page(viewport=PHONE, locale="de")
    for path in ("/", table.get_absolute_url()):
        page.goto(path)
        assert_accessible(page)
    join(page, table.get_absolute_url(), "Maximiliane Müller-Lüdenscheid")
    for player in company:
        bet(table, player, 500)
    page.keyboard.press("w")  # Playwright scrolls when the guard against double taps takes a click.
    expect(page.locator(".felt [data-card]")).to_have_count(8)
    for part in page.locator(".other, .own .card, .dealer .card, .balance, #clock").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert (
        page.locator(".own").bounding_box()["y"] < page.locator("#other-seats").bounding_box()["y"]
    )
    assert_accessible(page)
    page.goto("/games/17-und-4/leaderboard/")
    assert_accessible(page)


def test_the_hosts_clicks_keep_a_typed_bet_and_remove_one_player(page):
    Seat(page, "Host")
    page.goto("/tables/new/")
    page.get_by_role("button", name="Open a table").click()
    page.fill("#bet", "33")
    for name in ("Bo", "Cy"):
        sit_down(Table.objects.get(size=5), new_player(name))
    page.locator(".roster summary").first.click()
    page.get_by_role("button", name="Remove Bo for good").dblclick(delay=100)
    page.click("#seconds-60")
    expect(page.locator("#seconds-60")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".roster li")).to_have_count(2)
    expect(page.locator("#bet")).to_have_value("33")
    expect(page.locator("#table")).to_have_count(1)
    assert_accessible(page)
