from playwright.sync_api import expect

from tables.matches.services import entries
from tests.browser.accessibility import assert_accessible
from tests.browser.seat import PHONE, log_in
from tests.helpers import new_player
from tests.matches.helpers import entry_of, now, open_match

PROJECTOR = {"width": 1280, "height": 720}


def test_arrivals_and_the_start_disturb_nobody(new_page):
    match, (ada, bo) = open_match(host_plays=False)
    host = new_page(viewport=PROJECTOR)
    log_in(host.context, ada)
    host.goto(match.get_absolute_url())
    host.get_by_text("Remove a player").click()
    host.get_by_label("Player", exact=True).select_option(label="Bo")
    guest = new_page(viewport=PHONE)
    guest.goto(match.get_absolute_url())
    guest.get_by_label("Your name").press_sequentially("Di")

    entries.join(match.pk, new_player("Cy"))
    expect(host.locator(".arrivals li")).to_have_text(["Cy", "Bo"])
    expect(host.get_by_role("button", name="Remove")).to_be_visible()
    expect(host.get_by_label("Player", exact=True)).to_have_value(str(entry_of(match, bo).pk))

    host.locator("[name=start]").click()
    expect(guest.locator("#board li")).to_have_count(2)
    assert len(now(match).client_seed) == 32
    guest.keyboard.type("ana\n")
    guest.wait_for_url("**/play/")
    expect(host.locator("#board li span")).to_have_text(["Bo", "Cy", "Diana"])
    assert_accessible(host)
