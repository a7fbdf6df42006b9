from playwright.sync_api import expect

from tables.models.tables import Reaction
from tables.play.services import reactions
from tests.browser.accessibility import assert_accessible
from tests.browser.seat import join
from tests.play.shared_table import bet, gather

COUNT_SOUNDS = """() => {
  window.sounds = 0;
  document.addEventListener("sound", ({ detail }) => (sounds += detail === "reaction"));
}"""


def test_a_reaction_is_shown_said_and_heard_once(page):
    table, (ada,) = gather("Ada")
    join(page, table.get_absolute_url(), "Bo")
    page.evaluate(COUNT_SOUNDS)
    reactions.react(table.pk, ada, Reaction.HELLO, 0)
    expect(page.locator("#reaction-announcer")).to_have_text("Ada: Hello!")
    bet(table, ada)
    expect(page.locator(".next-bet")).to_be_visible()
    assert page.evaluate("sounds") == 1

    page.click("#react")
    assert_accessible(page)
    page.click("#reactions [value=wow]")
    expect(page.locator("#reactions")).to_be_hidden()
    expect(page.locator("#reaction-announcer")).to_have_text("Bo: Wow!")
