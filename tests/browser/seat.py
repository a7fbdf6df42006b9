"""A player in a real browser."""

from django.conf import settings
from playwright.sync_api import expect

from tables.models import Player
from tests.conftest import client_of
from tests.helpers import new_player, rig, table_of

PHONE = {"width": 360, "height": 640}


def wait_until_taps_count(page):
    """A page ignores taps for a moment after a form, and Playwright would scroll to get past."""
    page.wait_for_load_state()
    expect(page.locator(".tap-guard")).to_be_hidden()


def log_in(context, player):
    session = client_of(player).cookies[settings.SESSION_COOKIE_NAME]
    cookie = {"name": session.key, "value": session.value, "domain": "127.0.0.1", "path": "/"}
    context.add_cookies([cookie])


class Seat:
    def __init__(self, page, name="Ada", slug="classic", by_form=False):
        self.page, self.slug = page, slug
        if not by_form:  # This saves the browser a page.
            log_in(page.context, new_player(name))
        page.goto(f"/play/{slug}/")
        if by_form:
            page.locator("[name=name]").fill(name)
            page.keyboard.press("Enter")
        self.expect("betting", 10000)
        wait_until_taps_count(page)
        self.player = Player.objects.get(name=name)

    def expect(self, state, balance=None):
        expect(self.page.locator("#table")).to_have_attribute("data-state", state)
        if balance is not None:
            expect(self.page.locator("#table")).to_have_attribute("data-balance", str(balance))

    def expect_cards(self, count):
        expect(self.page.locator(".own [data-card]")).to_have_count(count)

    def rig(self, ranks):
        rig(table_of(self.player, self.slug), ranks, "lucky")
        self.page.click("#fair-toggle")
        self.page.fill("#client-seed", "lucky")
        self.page.click("#fair-toggle")
        self.page.locator("#deal").focus()

    def press(self, move):
        """Click, and wait for the table that answers."""
        expect(self.page.locator(".tap-cover")).to_have_count(0)  # Or Playwright would scroll.
        before = self._moment()
        self.page.click(f"#{move}")
        expect(self.page.locator(f"#dock{before}")).to_have_count(0)

    def _moment(self):
        """A selector that only the form for this round and step matches."""
        fields = self.page.locator("#dock [name=round], #dock [name=step]").all()
        has = "".join(f':has([value="{field.get_attribute("value")}"])' for field in fields)
        return has if len(fields) > 1 else f"{has}:has(#deal)"

    def deal(self, ranks):
        self.rig(ranks)
        self.press("deal")


def join(page, link, name):
    page.goto(link)
    page.fill("[name=name]", name)
    page.keyboard.press("Enter")
    expect(page.locator("#table")).to_have_attribute("data-balance", "10000")
    wait_until_taps_count(page)
    return page
