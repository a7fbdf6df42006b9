"""A player in a real browser."""

from django.conf import settings
from playwright.sync_api import expect

from tables.models import Player
from tests import decks
from tests.conftest import client_of
from tests.helpers import new_player, rig, table_of

PHONE = {"width": 360, "height": 640}


def let_taps_count(page):
    """Ends the moment in which a page ignores taps, since Playwright would scroll to get past.

    test_double_taps.py shows that the moment also ends by itself.
    """
    page.wait_for_load_state()
    page.locator(".tap-guard, .tap-cover").evaluate_all("all => all.forEach(it => it.remove())")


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
        let_taps_count(page)
        self.player = Player.objects.get(name=name)

    def expect(self, state, balance=None):
        expect(self.page.locator("#table")).to_have_attribute("data-state", state)
        if balance is not None:
            expect(self.page.locator("#table")).to_have_attribute("data-balance", str(balance))

    def expect_cards(self, count):
        expect(self.page.locator(".own [data-card]")).to_have_count(count)

    def rig(self, ranks):
        rig(table_of(self.player, self.slug), ranks, "lucky")
        if not decks.can_stack():  # A stacked deck is the same with any client seed.
            self.page.click("#fair-toggle")
            self.page.fill("#client-seed", "lucky")
            self.page.click("#fair-toggle")
        self.page.locator("#deal").focus()

    def press(self, move):
        """Click, and wait for the table that answers."""
        let_taps_count(self.page)
        before = self._moment()
        self.page.click(f"#{move}")
        expect(self.page.locator(f"#dock{before}")).to_have_count(0)

    def _moment(self):
        """A selector that only the form for this round and step matches."""
        fields = self.page.locator("#dock [name=round], #dock [name=step]")
        values = fields.evaluate_all("all => all.map(field => field.value)")
        has = "".join(f':has([value="{value}"])' for value in values)
        return has if len(values) > 1 else f"{has}:has(#deal)"

    def deal(self, ranks):
        self.rig(ranks)
        self.press("deal")


def join(page, link, name):
    page.goto(link)
    page.fill("[name=name]", name)
    page.keyboard.press("Enter")
    expect(page.locator("#table")).to_have_attribute("data-balance", "10000")
    let_taps_count(page)
    return page
