"""Two browsers at a real `blackjack serve`, which streams events."""

from playwright.sync_api import expect

from tests.live.site import Site


def sit(page, link, name):
    page.goto(link)
    page.fill("[name=name]", name)
    page.keyboard.press("Enter")
    expect(page.locator("#deal")).to_be_visible()


def test_changes_are_pushed_and_the_stream_comes_back_after_a_restart(new_context, tmp_path):
    with Site(tmp_path) as site:
        ada, bo = (new_context().new_page() for _ in range(2))
        sit(ada, site.url, "Ada")
        ada.goto(f"{site.url}/tables/new/")
        ada.get_by_role("button", name="Open a table").click()
        expect(ada.locator("#roster li")).to_have_count(1)
        site.kill()
        with ada.expect_response("**/events/", timeout=60_000):
            site.start()

        # With its timers stopped, the page cannot poll: only the stream can bring the news.
        ada.evaluate("() => { for (let id = setInterval(() => {}); id; id--) clearInterval(id); }")
        sit(bo, ada.url, "Bo")
        expect(ada.locator("#roster li")).to_have_count(2)
        bo.click("#deal")
        expect(ada.locator(".next-bet")).to_be_visible()

        with bo.expect_request("**/events/"):  # As when a phone wakes up.
            bo.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
