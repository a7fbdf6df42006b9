from playwright.sync_api import expect

from tables.coach.counting import running_count
from tables.engine import Card
from tests.browser.accessibility import assert_accessible
from tests.browser.seat import PHONE

DRILL = "/games/shoe/counting/?drill=running&speed=1000&cards=10&seed=4"  # It counts -3.
SHOWN = ".passing-cards [data-card]:visible"


def test_the_cards_go_by_one_at_a_time_and_wait_during_a_pause(new_context):
    page = new_context(viewport=PHONE).new_page()
    page.clock.install(time=0)
    page.goto(DRILL)
    page.clock.pause_at(3600)
    expect(page.locator(SHOWN)).to_have_count(0)
    page.get_by_role("button", name="Deal the cards").click()
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(5000)
    page.get_by_role("button", name="Go on").click()
    seen = []
    for _ in range(10):
        seen.append(Card.from_code(page.locator(SHOWN).get_attribute("data-card")))
        page.clock.run_for(1000)
    expect(page.locator(SHOWN)).to_have_count(0)
    expect(page.locator("#typed-count")).to_be_focused()
    page.clock.resume()
    page.keyboard.type(str(-running_count(seen)))
    page.click("#flip-sign")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict b")).to_have_text("Right!")
    assert_accessible(page)


def test_without_javascript_the_cards_show_all_at_once(new_page):
    page = new_page(viewport=PHONE, java_script_enabled=False)
    page.goto(DRILL)
    expect(page.locator(SHOWN)).to_have_count(10)
    expect(page.locator("#start")).to_be_hidden()
    expect(page.locator("#typed-count")).to_be_visible()
