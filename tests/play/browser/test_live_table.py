"""Two browsers at a real `blackjack serve`, which streams events."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.http_client import Client
from tests.live.shortcuts import quick_start
from tests.live.site import Site


@pytest.fixture
def site(migrated_folder, tmp_path):
    return Site(shutil.copytree(migrated_folder, tmp_path / "data"), env=quick_start())


def sit(page, link, name):
    page.goto(link)
    page.fill("[name=name]", name)
    page.keyboard.press("Enter")
    expect(page.locator("#deal")).to_be_visible()


def test_changes_are_pushed_and_the_stream_comes_back_after_a_restart(new_page, site):
    with site:
        ada, bo = (new_page() for _ in range(2))
        sit(ada, site.url, "Ada")
        ada.goto(f"{site.url}/tables/new/")
        ada.get_by_role("button", name="Open a table").click()
        expect(ada.locator("#roster li")).to_have_count(1)
        site.kill()
        with ada.expect_response("**/pushed/", timeout=60_000):
            site.start()

        # With its timers stopped, the page cannot poll: only the stream can bring the news.
        ada.evaluate("() => { for (let id = setInterval(() => {}); id; id--) clearInterval(id); }")
        sit(bo, ada.url, "Bo")
        expect(ada.locator("#roster li")).to_have_count(2)
        bo.click("#deal")
        expect(ada.locator(".next-bet")).to_be_visible()

        with bo.expect_request("**/pushed/"):  # As when a phone wakes up.
            bo.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")


# Notes streams, sounds and wake locks. No repeating timer runs, as in a tab that is long hidden.
OBSERVE = """
    window.setInterval = () => {};
    window.streams = [];
    window.EventSource = class extends EventSource {
        constructor(address) { super(address); streams.push(this); }
    };
    window.sounds = [];
    document.addEventListener("sound", ({ detail }) => sounds.push(detail));
    navigator.wakeLock.request = async () => (window.awake = { released: false, release() {} });
"""
HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
STREAMING = "() => streams.some((stream) => stream.readyState === EventSource.OPEN)"


def test_hidden_tabs_keep_up_and_leave_connections_free(new_context, site):
    with site, Client(site.port) as ada:
        ada.sign_up("Ada").visit(
            ada.post("/tables/new/", {"game": "17-und-4", "seats": 2}).location
        )
        browser = new_context()
        browser.add_init_script(OBSERVE)
        tabs = [browser.new_page() for _ in range(7)]
        sit(tabs[0], site.url + ada.table, "Bo")
        for tab in tabs:
            tab.goto(site.url + ada.table)
            tab.wait_for_function(STREAMING)
            tab.wait_for_function("() => window.awake")
            if tab is not tabs[-1]:
                tab.evaluate(HIDE)
        for tab in tabs[:4]:
            tab.wait_for_function(f"() => !({STREAMING})()")

        bo = tabs[-1]
        ada.look()
        ada.bet()
        expect(bo.locator(".next-bet")).to_be_visible()
        bo.click("#deal")  # A form that was pushed, and so came without a token.
        expect(bo.locator("#table")).to_have_attribute("data-state", "waiting")
        bo.evaluate(HIDE)
        ada.look()
        ada.move("stand")
        expect(bo).to_have_title(re.compile("Your turn"))
        assert "turn" in bo.evaluate("() => sounds")

        bo.close()  # Its stream goes to the next tab, which catches up.
        expect(tabs[3].locator("#table")).to_have_attribute("data-state", "playing")


def test_a_stream_that_dies_without_a_word_costs_no_turn(new_page, site):
    with site, Client(site.port) as ada:
        ada.sign_up("Ada").visit(
            ada.post("/tables/new/", {"game": "17-und-4", "seats": 2}).location
        )
        bo = new_page()
        bo.add_init_script(OBSERVE.replace("window.setInterval = () => {};", ""))
        sit(bo, site.url + ada.table, "Bo")
        bo.wait_for_function(STREAMING)
        ada.look()
        ada.bet()
        expect(bo.locator(".next-bet")).to_be_visible()
        bo.click("#deal")
        expect(bo.locator("#table")).to_have_attribute("data-state", "waiting")

        bo.evaluate("() => streams.forEach((stream) => stream.close())")  # With no error event.
        ada.look()
        ada.move("stand")
        bo.evaluate("() => { const { now } = Date; Date.now = () => now() + 8000; }")
        expect(bo.locator("#table")).to_have_attribute("data-state", "playing")
